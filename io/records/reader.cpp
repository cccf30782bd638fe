#include "records/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bytes/seekable_text.hpp"
#include "cells/jsudoku.hpp"
#include "cells/lines.hpp"

namespace bitdoku::io {

std::string Head::line_end() const {
  need_more_unless(!text.ends_with('\r') || text.find_first_of("\r\n") + 1 < text.size());
  return first_line_end(text);
}

std::string_view Head::opening() const {
  const std::size_t space = text.substr(0, kLongestSample).find_first_not_of(" \t\r\n");
  if (space == text.npos && text.size() >= kLongestSample) return "";
  const std::string_view start = text.substr(std::min(text.size(), space));
  const std::size_t cells_end = start.substr(0, kCells + 1).find_first_not_of("0123456789.", 1);
  need_more_unless(cells_end != start.npos || start.size() > kCells);
  return start.size() < 2 || std::min(cells_end, start.size()) == kCells ? "" : start;
}

Reader::Reader(LayoutPtr layout, ReadOptions options)
    : options_(std::move(options)), decided_(std::move(layout)) {
  static_cast<InputTraits&>(*this) = *decided_;
  const Spelling& spelling = decided_->spelling;
  const std::string& symbols = spelling.notation.symbols;
  arrangement.insert(
      0, fmt::format("{0}x{0} in {1}", spelling.side(), symbols.empty() ? "numbers" : symbols));
  if (spelling.is_jsudoku) field_names.emplace(field_names.begin(), kRulesField);
}

std::size_t Reader::cut(Records& batch, bool at_end) {
  return whole_lines(batch.text.view(), at_end);
}

void Reader::fetch(Records& batch) const {
  if (batch.unread_bytes == 0) return;
  const bool has_mark = framing.prefix.starts_with(kByteOrderMark);
  char* text = batch.text.room_aligned_with(
      batch.text_offset + (has_mark ? kByteOrderMark.size() : 0), batch.unread_bytes);
  naming(name, [&] { file->read_at(batch.text_offset, text, batch.unread_bytes); });
  batch.text.commit(text + batch.unread_bytes);
  batch.unread_bytes = 0;
}

std::size_t Reader::body_in(const Records& batch) const {
  return decided_->body - std::min<std::uint64_t>(decided_->body, batch.text_offset);
}

void naming(const std::string& name, const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    if (std::string_view(error.what()).starts_with(name + ":")) throw;
    const std::string message = name + ": " + error.what();
    if (dynamic_cast<const NoPuzzles*>(&error) != nullptr) throw NoPuzzles(message);
    throw Error(message);
  }
}

std::uint64_t line_of(SeekableText& text, std::uint64_t begin, std::uint64_t offset) {
  constexpr std::uint64_t kWindow = 64 << 10;
  std::uint64_t line = 1;
  std::string window;
  for (std::uint64_t at = begin; at < offset; at += window.size()) {
    const bool follows_return = window.ends_with('\r');
    window.resize(std::min(kWindow, offset - at));
    text.read_at(at, window.data(), window.size());
    line += count_line_breaks(window) - (follows_return && window[0] == '\n' ? 1 : 0);
  }
  return line;
}

void refuse_long_record(const std::string& name, std::uint64_t offset,
                        std::optional<std::uint64_t> line) {
  throw Error(
      fmt::format("{}{}: the record at byte {} is longer than the limit of {} MiB: check "
                  "that the file has line breaks, and that its quotes and brackets close",
                  name, line ? fmt::format(":{}", *line) : "", offset, kLargestRecord >> 20));
}

std::uint64_t shard_end(std::uint64_t size, std::uint64_t index, std::uint64_t count) {
  return static_cast<std::uint64_t>(static_cast<__uint128_t>(size) * index / count);
}

}  // namespace bitdoku::io
