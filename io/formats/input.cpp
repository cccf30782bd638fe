#include "formats/input.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cells/lines.hpp"
#include "core/error.hpp"
#include "core/search.hpp"
#include "formats/table.hpp"

namespace bitdoku::io {
namespace {

constexpr std::size_t kFirstHead = std::size_t{32} << 10;
constexpr std::size_t kFirstProbe = 1024;
constexpr std::size_t kLongestProbe = std::size_t{64} << 10;

// Offsets in a text leave out its byte order mark.
std::size_t mark_size(const Reader& reader) {
  return reader.framing.prefix.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
}

// The first offset from `from` on at which a record surely starts, or else `end`. Nothing if that
// is not known within `reach` bytes.
std::optional<std::uint64_t> next_record(const Reader& reader, std::uint64_t from,
                                         std::uint64_t end, std::uint64_t reach) {
  if (from == 0 || from >= end) return std::min(from, end);
  std::string window;
  // One byte back shows whether `from` itself starts a line.
  std::uint64_t at = from - 1;
  for (std::size_t size = kFirstProbe; at + size - from <= reach && size <= 4 * kLargestRecord;) {
    window.resize(std::min<std::uint64_t>(size, end - at));
    reader.file->read_at(mark_size(reader) + at, window.data(), window.size());
    const bool at_end = at + window.size() == end;
    const std::string_view text(window.data(), whole_lines(window, at_end));
    for (Line line = line_at(text, 0); line.end < text.size();) {
      line = line_at(text, line.end);
      if (reader.starts_record(line.text)) return at + line.begin;
    }
    if (at_end) return end;
    const std::size_t passed = text.empty() ? 0 : text.size() - 1;
    at += passed;
    if (passed == 0 || size < kLongestProbe) size *= 2;
  }
  return std::nullopt;
}

// Runs the action, and sees to it that an Error names the input.
template <class Action>
void naming(const std::string& name, Action action) {
  try {
    action();
  } catch (const Error& error) {
    if (std::string_view(error.what()).starts_with(name + ":")) throw;
    throw Error(name + ": " + error.what());
  }
}

}  // namespace

std::uint64_t shard_end(std::uint64_t size, std::uint64_t index, std::uint64_t count) {
  return static_cast<std::uint64_t>(static_cast<__uint128_t>(size) * index / count);
}

void Input::open_file(const std::string& path) {
  naming(name_, [&] {
    file_ = std::make_shared<InputFile>(path);
    start(stream_of_file(file_, bytes_read_), file_->size().has_value());
  });
}

void Input::open_memory(std::string bytes, std::size_t read_size) {
  naming(name_, [&] { start(stream_of_memory(std::move(bytes), read_size, bytes_read_), true); });
}

void Input::start(std::unique_ptr<InputStream> raw, bool can_look_ahead) {
  stream_ = decode_stream(std::move(raw));
  std::string head = detect(can_look_ahead);
  reader_->name = name_;
  reader_->index = index_;
  reader_->file = file_;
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
      refuse_long_record(offset, 1 + count_line_breaks(text.substr(0, offset)));
    }
  }
  return std::string(head.view());
}

const char* Input::obstacle_to_cutting() const {
  // Files under /proc state a size of 0.
  if (!file_ || !file_->size() || *file_->size() < bytes_read_) return "it is not a regular file";
  if (!stream_.container.empty()) return "it is compressed";
  if (stream_.encoding != Encoding::kBytes) return "it is UTF-16";
  if (reader_->cuts_without_state()) return nullptr;
  return reader_->format == "csv" ? "it has quoted line breaks" : "its records are not a line each";
}

void Input::choose_range() {
  const Shard shard = options_.shard.value_or(Shard{});
  if (const char* obstacle = obstacle_to_cutting()) {
    reader_->shard_obstacle = obstacle;
    if (shard.count == 1) return;
    throw Error(
        fmt::format("--shard cannot cut this {} input, as {}: give each worker whole files, "
                    "or save it as a plain line, CSV or JSON Lines file",
                    reader_->format, obstacle));
  }
  const std::uint64_t size = *file_->size() - mark_size(*reader_);
  const auto boundary = [&](std::uint64_t index) {
    const std::uint64_t from = shard_end(size, index, shard.count);
    const auto found = next_record(*reader_, from, size, kNoLimit);
    if (!found) refuse_long_record(from, std::nullopt);
    return *found;
  };
  range_ = {boundary(shard.index - 1), boundary(shard.index)};
  offset_ = range_->begin;
  if (shard.count > 1) reader_->stated_records.reset();
}

void Input::read(Records& batch, std::size_t bytes) {
  batch.origin = reader_;
  batch.text_offset = offset_;
  naming(name_, [&] {
    if (!range_ || !read_later(batch, bytes)) read_now(batch, bytes);
  });
  if (range_) {
    const Shard shard = options_.shard.value_or(Shard{});
    const std::uint64_t share = shard_end(*file_->size(), shard.index, shard.count) -
                                shard_end(*file_->size(), shard.index - 1, shard.count);
    bytes_read_ = batch.ends_input ? share : std::min(share, offset_ - range_->begin);
  }
  batch.bytes_in = bytes_read_ - bytes_reported_;
  bytes_reported_ = bytes_read_;
}

void Input::fetch(Records& batch) {
  if (batch.unread_bytes == 0) return;
  const auto& reader = static_cast<const Reader&>(*batch.origin);
  const std::uint64_t offset = mark_size(reader) + batch.text_offset;
  char* text = batch.text.room_aligned_with(offset, batch.unread_bytes);
  naming(reader.name, [&] { reader.file->read_at(offset, text, batch.unread_bytes); });
  batch.text.commit(text + batch.unread_bytes);
  batch.unread_bytes = 0;
}

bool Input::read_later(Records& batch, std::size_t bytes) {
  const auto end = next_record(*reader_, offset_ + bytes, range_->end, kLongestProbe);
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
    if (text.size() > kLargestRecord) refuse_long_record(offset_, line_of(offset_));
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
  file_->read_at(mark_size(*reader_) + offset_ + held, out, count);
  return count;
}

// Counting lines as they pass would slow the serial stage, so a plain file is read again for it.
std::optional<std::uint64_t> Input::line_of(std::uint64_t offset) const {
  if (offset == 0) return 1;
  if (!file_ || !file_->size() || !stream_.container.empty() ||
      stream_.encoding != Encoding::kBytes) {
    return std::nullopt;
  }
  std::uint64_t line = 1;
  std::string window;
  for (std::uint64_t at = range_ ? range_->begin : 0; at < offset; at += window.size()) {
    const bool follows_return = window.ends_with('\r');
    window.resize(std::min<std::uint64_t>(kLongestProbe, offset - at));
    file_->read_at(mark_size(*reader_) + at, window.data(), window.size());
    line += count_line_breaks(window) - (follows_return && window[0] == '\n' ? 1 : 0);
  }
  return line;
}

void Input::refuse_long_record(std::uint64_t offset, std::optional<std::uint64_t> line) const {
  throw Error(
      fmt::format("{}{}: the record at byte {} is longer than the limit of {} MiB: check "
                  "that the file has line breaks, and that its quotes and brackets close",
                  name_, line ? fmt::format(":{}", *line) : "", offset, kLargestRecord >> 20));
}

}  // namespace bitdoku::io
