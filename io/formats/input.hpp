#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>

#include "bytes/input_decoding.hpp"
#include "cells/read_options.hpp"
#include "records/reader.hpp"

namespace bitdoku::io {

// The text of a file, a pipe or an archive's member.
struct InputBytes {
  std::string name;
  std::shared_ptr<const InputFile> file;  // if the input is all of one
  DecodedStream stream;
  bool can_look_ahead = true;
  bool is_member = false;  // of a folder or an archive
};

// The serial stage for one input: it detects the format, and hands out text in whole records.
class Input {
 public:
  Input(InputBytes bytes, std::size_t index, const ReadOptions& options);

  bool is_empty() const { return head_size_ == 0; }

  // How much of the file, or of its shard, has been handed out, unless it is read as a stream.
  std::optional<std::uint64_t> bytes_passed() const { return bytes_passed_; }

  // Fills the batch with about `bytes` of text, or leaves its Records::unread_bytes for later.
  void read(Records& batch, std::size_t bytes);

 private:
  std::string detect(bool can_look_ahead);
  const char* obstacle_to_cutting();
  void choose_range();
  std::uint64_t pass_over(std::uint64_t bytes);
  void give_up_range();
  void count_bytes_passed(bool has_ended);

  void read_by_guess(Records& batch, std::size_t bytes);
  bool read_later(Records& batch, std::size_t bytes);
  void read_now(Records& batch, std::size_t bytes);
  void fill(Bytes& text, std::size_t size);
  std::size_t read_some(char* out, std::size_t most, std::size_t held);
  std::optional<std::uint64_t> line_of(std::uint64_t offset) const;

  std::string name_;
  const ReadOptions& options_;
  const Shard shard_;

  std::shared_ptr<const InputFile> file_;
  DecodedStream stream_;
  std::shared_ptr<Reader> reader_;
  std::size_t head_size_ = 0;  // what detection saw

  std::uint64_t offset_ = 0;  // of the next batch's text
  std::string remainder_;     // what the last cut left
  bool is_guessing_ = false;
  bool has_ended_ = false;
  std::exception_ptr failure_;  // held until the records before it are out

  // Where the text to read begins and ends, if it can be read at any offset.
  struct Range {
    std::uint64_t begin;
    std::uint64_t end;  // kNoLimit until the end of a compressed file is in sight
  };
  std::optional<Range> range_;
  std::optional<std::uint64_t> bytes_passed_;
};

}  // namespace bitdoku::io
