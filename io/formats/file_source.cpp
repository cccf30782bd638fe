#include "formats/file_source.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <system_error>

#include "cells/damage.hpp"
#include "cells/spelling.hpp"
#include "core/error.hpp"
#include "formats/input.hpp"
#include "formats/table.hpp"

namespace bitdoku::io {
namespace {

constexpr std::size_t kLargestBatch = std::size_t{2} << 20;

// An input that is yet to be opened: one at a time is.
struct Entry {
  std::string name;
  std::string path;  // empty for bytes in memory
  std::string bytes;
  std::size_t read_size = kLargestBatch;
  std::optional<std::uint64_t> size;
};

bool is_meant_as_puzzle(const std::string& argument, const ReadOptions& options) {
  if (looks_like_puzzle(argument, options)) return true;
  return argument.size() > kCells / 2 && resembles_puzzle(argument, Alphabet({}, kSide)) &&
         argument.find('/') == std::string::npos;
}

Entry entry_of(const std::string& input, const ReadOptions& options) {
  const bool is_standard_input = input == "-";
  Entry entry{is_standard_input ? "<stdin>" : input, input};
  struct stat status{};
  int failure = 0;
  if ((is_standard_input ? ::fstat(STDIN_FILENO, &status) : ::stat(input.c_str(), &status)) != 0) {
    failure = errno;
    if (is_meant_as_puzzle(input, options)) {
      return {.name = "<argument>", .bytes = input, .size = input.size()};
    }
  } else if (S_ISDIR(status.st_mode)) {
    failure = EISDIR;
  } else if (!is_standard_input && ::access(input.c_str(), R_OK) != 0) {
    failure = errno;
  }
  if (failure != 0) {
    throw Error(
        fmt::format("{}: cannot open: {}", entry.name, std::generic_category().message(failure)));
  }
  if (S_ISREG(status.st_mode)) entry.size = status.st_size;
  return entry;
}

class FileSource : public Source {
 public:
  FileSource(std::vector<Entry> entries, ReadOptions options)
      : entries_(std::move(entries)), options_(std::move(options)) {
    check_format_name(options_.format);
    check_symbols(options_);
    const Shard shard = options_.shard.value_or(Shard{});
    if (shard.index == 0 || shard.index > shard.count) throw Error("--shard K/N needs 1 <= K <= N");
    if (shard.count > 1 && entries_.size() > 1) {
      throw Error("--shard cuts one file: run it on each file in turn");
    }
  }

  bool read(Batch& batch, std::size_t records) override {
    if (!input_) {
      if (next_ == entries_.size()) return false;
      open_next();
    }
    const std::size_t bytes = std::clamp<std::size_t>(records, 1, kLargestBatch) *
                              record_bytes_.load(std::memory_order_relaxed);
    input_->read(batch, std::min(bytes, kLargestBatch));
    if (batch.ends_input) input_.reset();
    return true;
  }

  void parse(Batch& batch) const override {
    Input::fetch(batch);
    static_cast<const Reader&>(*batch.origin).parse(batch);
    if (batch.size() == 0) return;
    record_bytes_.store(std::max<std::size_t>(1, batch.text.size() / batch.size()),
                        std::memory_order_relaxed);
  }

  std::optional<std::uint64_t> total_bytes() const override {
    std::uint64_t total = 0;
    for (const Entry& entry : entries_) {
      if (!entry.size) return std::nullopt;
      total += *entry.size;
    }
    const Shard shard = options_.shard.value_or(Shard{});
    return shard_end(total, shard.index, shard.count) -
           shard_end(total, shard.index - 1, shard.count);
  }

 private:
  void open_next() {
    Entry& entry = entries_[next_];
    auto input = std::make_unique<Input>(entry.name, next_++, options_);
    if (entry.path.empty()) {
      input->open_memory(std::move(entry.bytes), entry.read_size);
    } else {
      input->open_file(entry.path);
    }
    input_ = std::move(input);
  }

  std::vector<Entry> entries_;
  ReadOptions options_;
  std::size_t next_ = 0;
  std::unique_ptr<Input> input_;

  // Only parsing counts records, so a batch's size in bytes follows the batches before it.
  mutable std::atomic<std::size_t> record_bytes_ = kCells + 1;
};

}  // namespace

std::unique_ptr<Source> open_inputs(const std::vector<std::string>& inputs,
                                    const ReadOptions& options) {
  std::vector<Entry> entries;
  entries.reserve(inputs.size());
  for (const std::string& input : inputs) entries.push_back(entry_of(input, options));
  if (inputs.empty()) entries.push_back(entry_of("-", options));
  return std::make_unique<FileSource>(std::move(entries), options);
}

std::unique_ptr<Source> open_memory(std::string name, std::string bytes, const ReadOptions& options,
                                    std::size_t read_size) {
  std::vector<Entry> entries(1);
  const std::size_t size = bytes.size();
  entries[0] = {std::move(name), "", std::move(bytes), read_size, size};
  return std::make_unique<FileSource>(std::move(entries), options);
}

}  // namespace bitdoku::io
