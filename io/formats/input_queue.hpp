#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bytes/archive.hpp"
#include "cells/read_options.hpp"
#include "formats/input.hpp"

namespace bitdoku::io {

// A file, a pipe or some bytes, yet to be opened.
struct QueuedInput {
  std::string name;
  std::string path;  // empty for bytes in memory
  std::string bytes;
  std::size_t read_size = std::size_t{2} << 20;
  std::optional<std::uint64_t> size;

  std::size_t index = 0;  // of the run's input that it is, or lies in
  std::string folder;     // that input, if it is one
  std::string_view reason_to_skip;
};

// Opens inputs one at a time, and in place of an archive, each of its members.
class InputQueue {
 public:
  InputQueue(std::vector<QueuedInput> inputs, const ReadOptions& options)
      : inputs_(std::move(inputs)), options_(options) {}

  std::size_t size() const { return inputs_.size(); }

  // Null after the last. The one before must be gone by now.
  std::unique_ptr<Input> next();

  // Of all the files so far. `current` is what next() gave last.
  std::uint64_t bytes_read(const Input& current) const;

  // What that will come to, without --shard.
  std::optional<std::uint64_t> total_bytes() const;

 private:
  struct OpenArchive {
    std::string name;
    std::string container;
    std::unique_ptr<Archive> members;
  };

  // Both give null for an archive, and for a member that is skipped.
  std::unique_ptr<Input> open_queued(QueuedInput& queued);
  std::unique_ptr<Input> open_member();

  std::unique_ptr<Input> open(InputBytes bytes);
  void skip(const std::string& name, std::string_view reason);
  void check_for_puzzles() const;

  std::vector<QueuedInput> inputs_;
  const ReadOptions& options_;
  std::size_t next_ = 0;
  std::uint64_t bytes_before_ = 0;     // of earlier files
  std::uint64_t bytes_read_ = 0;       // of this one
  std::vector<OpenArchive> archives_;  // outermost first

  // Of the run's current input.
  bool has_puzzles_ = false;
  std::string first_refusal_;
};

}  // namespace bitdoku::io
