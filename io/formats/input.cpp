#include "formats/input.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bytes/seekable_text.hpp"
#include "cells/lines.hpp"
#include "core/error.hpp"
#include "core/search.hpp"
#include "formats/table.hpp"

namespace bitdoku::io {
namespace {

constexpr std::size_t kFirstHead = std::size_t{32} << 10;
constexpr std::size_t kFirstProbe = 1024;
constexpr std::size_t kLongestProbe = std::size_t{64} << 10;

// No batch, and no search for its end, goes further than this.
constexpr std::size_t kLookAhead = kLargestRecord + (std::size_t{4} << 20);

// The first offset from `from` on at which a record surely starts, or else `end`. Nothing if that
// is not known within `reach` bytes.
std::optional<std::uint64_t> next_record(const Reader& reader, std::uint64_t from,
                                         std::uint64_t end, std::uint64_t reach) {
  if (from == 0 || from >= end) return std::min(from, end);
  SeekableText& file = *reader.file;
  if (const std::uint64_t size = file.size_within(from); size <= from) return size;
  std::string window;
  // One byte back shows whether `from` itself starts a line.
  std::uint64_t at = from - 1;
  for (std::size_t size = kFirstProbe; at + size - from <= reach && size <= 4 * kLargestRecord;) {
    const std::uint64_t left = std::min(end, file.size_within(at + size)) - at;
    window.resize(std::min<std::uint64_t>(size, left));
    file.read_at(at, window.data(), window.size());
    const bool at_end = window.size() == left;
    const std::string_view text(window.data(), whole_lines(window, at_end));
    for (Line line = line_at(text, 0); line.end < text.size();) {
      line = line_at(text, line.end);
      if (reader.starts_record(line.text)) return at + line.begin;
    }
    if (at_end) return at + left;
    const std::size_t passed = text.empty() ? 0 : text.size() - 1;
    at += passed;
    if (passed == 0 || size < kLongestProbe) size *= 2;
  }
  return std::nullopt;
}

}  // namespace

Input::Input(InputBytes bytes, std::size_t index, const ReadOptions& options)
    : name_(std::move(bytes.name)),
      options_(options),
      shard_(options.shard.value_or(Shard{})),
      file_(std::move(bytes.file)),
      stream_(std::move(bytes.stream)) {
  std::string head;
  try {
    head = detect(bytes.can_look_ahead);
  } catch (const NoPuzzles&) {
    // It will be skipped, unless a checksum shows that damage made it look so.
    if (bytes.is_member && !stream_.container.empty()) pass_over(kNoLimit);
    throw;
  }
  head_size_ = head.size();
  reader_->name = name_;
  reader_->index = index;
  if (!stream_.container.empty()) reader_->container = stream_.container;
  reader_->framing.encoding = stream_.encoding;
  if (head.starts_with(kByteOrderMark)) {
    head.erase(0, kByteOrderMark.size());
    reader_->framing.prefix.insert(0, kByteOrderMark);
  }
  stream_.text = put_back(std::move(head), std::move(stream_.text));
  has_ended_ = false;
  choose_range();
}

std::string Input::detect(bool can_look_ahead) {
  constexpr std::size_t kLongestHead = kLargestRecord + kLongestSample + 1;
  Bytes head;
  while (!reader_) {
    const std::size_t size = std::min(std::max(kFirstHead, 2 * head.size()), kLongestHead);
    do {
      fill(head, size);
      if (failure_) std::rethrow_exception(failure_);
    } while (!has_ended_ && head.size() < (can_look_ahead ? size : kByteOrderMark.size()));
    std::string_view text = head.view();
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    reader_ = detect_format(name_, {text, has_ended_, can_look_ahead}, options_);
    if (!reader_ && head.size() == kLongestHead) {
      const std::size_t offset = whole_lines(text, false);
      refuse_long_record(name_, offset, 1 + count_line_breaks(text.substr(0, offset)));
    }
  }
  return std::string(head.view());
}

// If there is none, the reader is given the file.
const char* Input::obstacle_to_cutting() {
  const bool is_plain = stream_.container.empty();
  if (!is_plain && stream_.codec == nullptr) return "it is compressed, or in an archive";
  // Files under /proc state a size of 0.
  if (!file_ || !file_->size() || (file_->size() == 0 && !is_empty())) {
    return "it is not a regular file";
  }
  if (stream_.encoding != Encoding::kBytes) return "it is UTF-16";
  const bool has_mark = reader_->framing.prefix.starts_with(kByteOrderMark);
  if (is_plain || reader_->cuts_without_state()) {
    reader_->file = seekable_text(file_, stream_.codec, has_mark ? kByteOrderMark.size() : 0);
    if (!reader_->file) return "it is compressed in one piece, not in blocks as bitdoku writes it";
  }
  if (reader_->cuts_without_state()) return nullptr;
  return reader_->format == "csv" ? "it has quoted line breaks" : "its records are not a line each";
}

void Input::choose_range() {
  if (const char* obstacle = obstacle_to_cutting()) {
    reader_->shard_obstacle = obstacle;
    is_guessing_ = reader_->guesser && reader_->file && *file_->size() > kFirstHead;
    if (shard_.count == 1) return;
    throw Error(
        fmt::format("--shard cannot cut this {} input, as {}: give each worker whole files, "
                    "or save it as a plain line, CSV or JSON Lines file",
                    reader_->format, obstacle));
  }
  SeekableText& text = *reader_->file;
  const bool is_plain = stream_.codec == nullptr;
  const std::uint64_t size = is_plain ? text.size_within(kNoLimit) : *file_->size();
  const auto boundary = [&](std::uint64_t index) {
    if (index == shard_.count) return is_plain ? size : kNoLimit;
    const std::uint64_t in_file = shard_end(size, index, shard_.count);
    // The search looks one byte back, and so stays within the block.
    const std::uint64_t from =
        is_plain || in_file == 0 ? in_file : text.offset_in_text(in_file) + 1;
    const auto found = next_record(*reader_, from, kNoLimit, kNoLimit);
    if (!found) refuse_long_record(name_, from, std::nullopt);
    return *found;
  };
  // Readers tell the header from the records by its offset, so the head must keep its own.
  if (shard_.index > 1) text.skip_to(shard_end(size, shard_.index - 1, shard_.count), head_size_);
  range_ = {boundary(shard_.index - 1), boundary(shard_.index)};
  offset_ = range_->begin;
  if (shard_.count > 1) reader_->stated_records.reset();
}

// Reads and drops that much of the stream, or all that there is. Returns how much.
std::uint64_t Input::pass_over(std::uint64_t bytes) {
  std::string ignored(kLongestProbe, '\0');
  std::uint64_t passed = 0;
  for (std::size_t count = 1; count != 0 && passed < bytes; passed += count) {
    count = stream_.text->read(ignored.data(), std::min(bytes - passed, ignored.size()));
  }
  return passed;
}

// Where blocks give way to other data or to damage, the stream takes over, and says what is wrong
// once it gets there.
void Input::give_up_range() {
  if (pass_over(offset_) < offset_) throw Error("the file changed while it was being read");
  range_.reset();
  bytes_passed_.reset();
}

void Input::read(Records& batch, std::size_t bytes) {
  batch.origin = reader_;
  batch.text_offset = offset_;
  naming(name_, [&] {
    if (is_guessing_) return read_by_guess(batch, bytes);
    const std::uint64_t horizon = offset_ + kLookAhead;
    if (range_ && range_->end == kNoLimit) {
      if (shard_.count == 1 && !reader_->file->can_seek_to(horizon)) {
        give_up_range();
      } else if (const std::uint64_t size = reader_->file->size_within(horizon); size <= horizon) {
        range_->end = size;
      }
    }
    if (!range_ || !read_later(batch, bytes)) read_now(batch, bytes);
    if (range_) count_bytes_passed(batch.ends_input);
  });
}

void Input::count_bytes_passed(bool has_ended) {
  const std::uint64_t share = shard_end(*file_->size(), shard_.index, shard_.count) -
                              shard_end(*file_->size(), shard_.index - 1, shard_.count);
  SeekableText& text = *reader_->file;
  const std::uint64_t passed = text.offset_in_file(offset_) - text.offset_in_file(range_->begin);
  bytes_passed_ = has_ended ? share : std::min(share, passed);
}

// The last batch is empty, so that a fault in the text has a batch to travel with.
void Input::read_by_guess(Records& batch, std::size_t bytes) {
  const std::uint64_t size = reader_->file->size_within(kNoLimit);
  const std::uint64_t end = std::min<std::uint64_t>(size, offset_ + bytes);
  std::string window;
  std::optional<std::size_t> guess;
  for (std::size_t most = kFirstProbe; !guess && most <= kLongestProbe; most *= 8) {
    window.resize(std::min<std::uint64_t>(most, size - end));
    reader_->file->read_at(end, window.data(), window.size());
    guess = reader_->guesser->guess(window);
  }
  batch.guessed_cut = reader_->guesser.get();
  batch.unread_bytes = end + guess.value_or(window.size()) - offset_;
  batch.ends_input = offset_ == size;
  offset_ += batch.unread_bytes;
  bytes_passed_ = batch.ends_input ? *file_->size() : offset_;
}

bool Input::read_later(Records& batch, std::size_t bytes) {
  std::uint64_t from = offset_ + bytes;
  // A cut near the start of a compressed block is found, and read up to, at next to no cost.
  if (from < range_->end) {
    const std::uint64_t block = reader_->file->block_start(from - 1);
    if (block > offset_ + bytes / 2) from = block + 1;
  }
  const auto end = next_record(*reader_, from, range_->end, kLongestProbe);
  if (!end) return false;
  batch.unread_bytes = *end - offset_;
  batch.ends_input = *end == range_->end;
  offset_ = *end;
  return true;
}

void Input::read_now(Records& batch, std::size_t bytes) {
  Bytes& text = batch.text;
  text.append(remainder_);
  std::size_t length = 0;
  for (std::size_t size = std::max(bytes, 2 * text.size()); length == 0 && !batch.ends_input;
       size = std::max(size, 2 * text.size())) {
    if (failure_) std::rethrow_exception(failure_);
    if (text.size() > kLargestRecord) refuse_long_record(name_, offset_, line_of(offset_));
    fill(text, std::min(size, kLargestRecord + 1));
    length = reader_->cut(batch, has_ended_);
    const std::string_view fault = reader_->fault();
    if (!fault.empty()) failure_ = std::make_exception_ptr(Error(std::string(fault)));
    batch.ends_input = has_ended_ && fault.empty();
  }
  if (!range_) remainder_ = text.view().substr(length);
  text.truncate(length);
  offset_ += length;
}

// Waits for one read, and goes on to `size` for as long as more is ready.
void Input::fill(Bytes& text, std::size_t size) {
  // Each fill is scanned anew. A wait that grows with the text keeps that linear on a pipe.
  constexpr std::size_t kBytesPerMillisecond = std::size_t{128} << 10;
  const std::size_t held = text.size();
  try {
    do {
      char* out = text.room(size - text.size());
      const std::size_t count = read_some(out, size - text.size(), text.size());
      text.commit(out + count);
      has_ended_ = count == 0;
    } while (!has_ended_ && text.size() < size &&
             (range_ || stream_.text->is_ready(static_cast<int>(held / kBytesPerMillisecond))));
  } catch (const Error&) {
    failure_ = std::current_exception();
  }
}

std::size_t Input::read_some(char* out, std::size_t most, std::size_t held) {
  if (!range_) return stream_.text->read(out, most);
  const std::size_t count = std::min<std::uint64_t>(most, range_->end - offset_ - held);
  reader_->file->read_at(offset_ + held, out, count);
  return count;
}

// Unknown, unless the input is a plain file.
std::optional<std::uint64_t> Input::line_of(std::uint64_t offset) const {
  if (offset == 0) return 1;
  if (!reader_->file || stream_.codec != nullptr) return std::nullopt;
  return io::line_of(*reader_->file, range_ ? range_->begin : 0, offset);
}

}  // namespace bitdoku::io
