#include "cells/lines.hpp"

#include <algorithm>
#include <charconv>

#include "cells/byte_vectors.hpp"

namespace bitdoku::io {

Line line_at(std::string_view text, std::size_t begin) {
  std::size_t stop = begin;
  for (; stop + kVectorSize <= text.size(); stop += kVectorSize) {
    if (const int count = count_before(&text[stop], '\n', '\r'); count < kVectorSize) {
      stop += count;
      // The next line waits for this one's end, so the usual one takes the fewest steps.
      if (text[stop] == '\n') return {{&text[begin], stop - begin}, begin, stop + 1};
      break;
    }
  }
  while (stop < text.size() && !is_line_break(text[stop])) ++stop;
  const std::size_t line_end = text.substr(stop).starts_with("\r\n") ? 2 : 1;
  return {text.substr(begin, stop - begin), begin, std::min(stop + line_end, text.size())};
}

std::size_t whole_lines(std::string_view text, bool at_end) {
  std::size_t length = text.size();
  if (at_end) return length;
  if (text.ends_with('\r')) --length;
  while (length > 0 && !is_line_break(text[length - 1])) --length;
  return length;
}

std::uint32_t count_line_breaks(std::string_view text) {
  if (text.empty()) return 0;
  std::uint32_t count = is_line_break(text[0]) ? 1 : 0;
  // Without branches, and in sums that fit a byte, this vectorises.
  for (std::size_t at = 1; at < text.size();) {
    std::uint8_t sum = 0;
    for (const std::size_t end = std::min(text.size(), at + 240); at < end; ++at) {
      sum += int{text[at] == '\r'} | (int{text[at] == '\n'} & int{text[at - 1] != '\r'});
    }
    count += sum;
  }
  return count;
}

std::string first_line_end(std::string_view text) {
  const Line line = line_at(text, 0);
  const std::string_view line_end = text.substr(line.text.size(), line.end - line.text.size());
  return line_end.empty() ? "\n" : std::string(line_end);
}

std::string_view trim(std::string_view text) {
  const auto is_space = [](char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r') || byte == '\x1a';
  };
  const auto is_plain = [](char byte) { return byte > ' ' && byte <= '~'; };
  if (!text.empty() && is_plain(text.front()) && is_plain(text.back())) return text;
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    for (const std::string_view space : {kByteOrderMark, kNoBreakSpace}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

bool is_comment(std::string_view line) {
  line = trim(line);
  // A spreadsheet's error value stands where data was.
  for (const std::string_view error :
       {"#N/A", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#DIV/0!", "#NULL!"}) {
    if (line.starts_with(error)) return false;
  }
  return line.starts_with('#') || line.starts_with('%') || line.starts_with("//") ||
         line.starts_with("```");
}

Skip kind_of_skipped(std::string_view line) {
  if (trim(line).empty()) return Skip::kBlank;
  if (is_comment(line)) return Skip::kComment;
  if (is_empty_row(line)) return Skip::kEmptyRow;
  const auto is_text = [](char byte) { return is_alphanumeric(byte) || (byte & 0xf0) == 0xd0; };
  return std::ranges::any_of(line, is_text) ? Skip::kTitle : Skip::kRuler;
}

bool is_empty_row(std::string_view line) {
  return trim(line).find_first_not_of(" \t,;\"") == std::string_view::npos;
}

bool is_same_name(std::string_view one, std::string_view other) {
  return std::ranges::equal(trim(one), trim(other), {}, to_lower, to_lower);
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> items;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(',', begin), text.size());
    items.emplace_back(trim(text.substr(begin, end - begin)));
    begin = end + 1;
  }
  return items;
}

std::optional<std::uint64_t> whole_number(std::string_view text) {
  std::uint64_t number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
  return number;
}

LineCursor::LineCursor(Records& batch, std::size_t body)
    : begin_(batch.text.data()), at_(begin_), end_(begin_ + batch.text.size()) {
  batch.text.data()[batch.text.size()] = '\n';
  if (batch.text_offset >= body) return;
  const std::string_view skipped = batch.text.view().substr(0, body - batch.text_offset);
  at_ += skipped.size();
  line_breaks_ = count_line_breaks(skipped);
  const std::string_view header = trim(batch.origin->framing.prefix);
  for (Line line; line.end < skipped.size();) {
    line = line_at(skipped, line.end);
    const std::string_view text = trim(line.text);
    const bool is_header = !text.empty() && (header.ends_with(text) || whole_number(text));
    batch.skipped.add(is_header ? Skip::kHeader : kind_of_skipped(text));
  }
}

}  // namespace bitdoku::io
