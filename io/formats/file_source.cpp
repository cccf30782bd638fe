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
#include "formats/input_queue.hpp"
#include "formats/members.hpp"
#include "formats/table.hpp"

namespace bitdoku::io {
namespace {

constexpr std::size_t kLargestBatch = std::size_t{2} << 20;

bool is_meant_as_puzzle(const std::string& argument, const ReadOptions& options) {
  if (looks_like_puzzle(argument, options)) return true;
  return argument.size() > kCells / 2 && resembles_puzzle(argument, Alphabet({}, kSide)) &&
         argument.find('/') == std::string::npos;
}

QueuedInput queued_file(const std::string& path) {
  const bool is_standard_input = path == "-";
  QueuedInput queued{is_standard_input ? "<stdin>" : path, path};
  struct stat status{};
  const bool is_readable =
      is_standard_input ? ::fstat(STDIN_FILENO, &status) == 0
                        : ::stat(path.c_str(), &status) == 0 && ::access(path.c_str(), R_OK) == 0;
  if (!is_readable) {
    const std::string cause = std::generic_category().message(errno);
    throw Error(fmt::format("{}: cannot open: {}", queued.name, cause));
  }
  if (S_ISREG(status.st_mode)) queued.size = status.st_size;
  return queued;
}

// One input of the run: a file, a puzzle, or all that is in a folder.
std::vector<QueuedInput> queued_for(const std::string& input, const ReadOptions& options) {
  struct stat status{};
  const bool exists = input == "-" || ::stat(input.c_str(), &status) == 0;
  if (!exists && is_meant_as_puzzle(input, options)) {
    return {{.name = "<argument>", .bytes = input, .size = input.size()}};
  }
  if (!S_ISDIR(status.st_mode)) return {queued_file(input)};
  std::vector<QueuedInput> queued;
  for (const auto& [path, reason] : members_of_folder(input)) {
    queued.push_back(reason.empty()
                         ? queued_file(path)
                         : QueuedInput{.name = path, .size = 0, .reason_to_skip = reason});
    queued.back().folder = input;
  }
  if (queued.empty()) throw Error(input + ": this folder has no files");
  return queued;
}

class FileSource : public Source {
 public:
  FileSource(std::vector<QueuedInput> inputs, ReadOptions options)
      : options_(std::move(options)), queue_(std::move(inputs), options_) {
    check_format_name(options_.format);
    check_symbols(options_);
    const Shard shard = options_.shard.value_or(Shard{});
    if (shard.index == 0 || shard.index > shard.count) throw Error("--shard K/N needs 1 <= K <= N");
    if (shard.count > 1 && queue_.size() > 1) {
      throw Error("--shard cuts one file: run it on each file in turn");
    }
  }

  bool read(Batch& batch, std::size_t records) override {
    if (!input_) input_ = queue_.next();
    if (!input_) return false;
    const std::size_t bytes = std::clamp<std::size_t>(records, 1, kLargestBatch) *
                              record_bytes_.load(std::memory_order_relaxed);
    input_->read(batch, std::min(bytes, kLargestBatch));
    batch.bytes_in = std::max(queue_.bytes_read(*input_), bytes_reported_) - bytes_reported_;
    bytes_reported_ += batch.bytes_in;
    if (batch.ends_input) input_.reset();
    return true;
  }

  void parse(Batch& batch) const override {
    // Outside the pipeline, which has done it already, batches are parsed in order.
    if (batch.guessed_cut != nullptr) batch.guessed_cut->settle(batch);
    const auto& reader = static_cast<const Reader&>(*batch.origin);
    reader.fetch(batch);
    reader.parse(batch);
    if (batch.size() == 0) return;
    record_bytes_.store(std::max<std::size_t>(1, batch.text.size() / batch.size()),
                        std::memory_order_relaxed);
  }

  std::optional<std::uint64_t> total_bytes() const override {
    const std::optional<std::uint64_t> total = queue_.total_bytes();
    if (!total) return std::nullopt;
    const Shard shard = options_.shard.value_or(Shard{});
    return shard_end(*total, shard.index, shard.count) -
           shard_end(*total, shard.index - 1, shard.count);
  }

 private:
  ReadOptions options_;
  InputQueue queue_;
  std::unique_ptr<Input> input_;
  std::uint64_t bytes_reported_ = 0;

  // Only parsing counts records, so a batch's size in bytes follows the batches before it.
  mutable std::atomic<std::size_t> record_bytes_ = kCells + 1;
};

}  // namespace

std::unique_ptr<Source> open_inputs(const std::vector<std::string>& inputs,
                                    const ReadOptions& options) {
  std::vector<QueuedInput> all;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    for (QueuedInput& queued : queued_for(inputs[index], options)) {
      all.emplace_back(std::move(queued)).index = index;
    }
  }
  if (inputs.empty()) all.push_back(queued_file("-"));
  return std::make_unique<FileSource>(std::move(all), options);
}

std::unique_ptr<Source> open_memory(std::string name, std::string bytes, const ReadOptions& options,
                                    std::size_t read_size) {
  std::vector<QueuedInput> all(1);
  const std::size_t size = bytes.size();
  all[0] = {std::move(name), "", std::move(bytes), read_size, size};
  return std::make_unique<FileSource>(std::move(all), options);
}

}  // namespace bitdoku::io
