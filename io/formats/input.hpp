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

// The serial stage for one input: it detects the format, and hands out text in whole records.
class Input {
 public:
  Input(std::string name, std::size_t index, const ReadOptions& options)
      : name_(std::move(name)), index_(index), options_(options) {}
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  void open_file(const std::string& path);
  void open_memory(std::string bytes, std::size_t read_size);

  // Fills the batch with about `bytes` of text, or leaves its Records::unread_bytes for fetch().
  void read(Records& batch, std::size_t bytes);

  // Parallel.
  static void fetch(Records& batch);

 private:
  void start(std::unique_ptr<InputStream> raw, bool can_look_ahead);
  std::string detect(bool can_look_ahead);
  const char* obstacle_to_cutting() const;
  void choose_range();

  bool read_later(Records& batch, std::size_t bytes);
  void read_now(Records& batch, std::size_t bytes);
  void fill(Bytes& text, std::size_t size);
  std::size_t read_some(char* out, std::size_t most, std::size_t held);
  std::optional<std::uint64_t> line_of(std::uint64_t offset) const;
  [[noreturn]] void refuse_long_record(std::uint64_t offset,
                                       std::optional<std::uint64_t> line) const;

  std::string name_;
  std::size_t index_;
  const ReadOptions& options_;

  std::shared_ptr<const InputFile> file_;
  std::uint64_t bytes_read_ = 0;  // of the file itself
  std::uint64_t bytes_reported_ = 0;
  DecodedStream stream_;
  std::shared_ptr<Reader> reader_;

  std::uint64_t offset_ = 0;  // of the next batch's text
  std::string remainder_;     // what the last cut left
  bool has_ended_ = false;
  std::exception_ptr failure_;  // held until the records before it are out

  // Where the text to read begins and ends, if it can be read at any offset.
  struct Range {
    std::uint64_t begin, end;
  };
  std::optional<Range> range_;
};

// The bytes before shard `index` + 1 of `count`, were records of no account.
std::uint64_t shard_end(std::uint64_t size, std::uint64_t index, std::uint64_t count);

}  // namespace bitdoku::io
