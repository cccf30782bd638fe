#include "formats/json/json_reader.hpp"

#include <algorithm>

#include "cells/byte_vectors.hpp"
#include "cells/lines.hpp"
#include "formats/json/cutter.hpp"
#include "formats/json/layout.hpp"
#include "formats/json/record_parser.hpp"
#include "formats/json/scanner.hpp"

namespace bitdoku::io {
namespace {

class LayoutReader : public Reader {
 protected:
  LayoutReader(std::string input_name, json::Layout layout, ReadOptions options)
      : layout_(std::move(layout)), options_(std::move(options)) {
    name = std::move(input_name);
    field_names = layout_.field_names;
    describe(layout_.spelling);
    has_stored_solutions = layout_.solution.has_value();
  }

  const json::Layout& layout() const { return layout_; }
  const ReadOptions& options() const { return options_; }

 private:
  json::Layout layout_;
  ReadOptions options_;
};

class JsonLinesReader : public LayoutReader {
 public:
  JsonLinesReader(std::string input_name, json::Layout layout, ReadOptions options,
                  std::string line_end)
      : LayoutReader(std::move(input_name), std::move(layout), std::move(options)) {
    format = "jsonl";
    framing.line_end = std::move(line_end);
  }

  std::size_t cut(Records& batch, bool at_end) override {
    return whole_lines(batch.text.view(), at_end);
  }

  void parse(Records& batch) const override {
    json::RecordParser parser(batch, layout(), options());
    LineCursor cursor(batch, 0);
    while (!cursor.at_end()) {
      const char* start = cursor.at();
      const char* stop = start + parser.fit({start, cursor.end()});
      if (stop != start && is_line_break(*stop)) {
        parser.add(cursor.pass(stop), {start, stop}, true);
        continue;
      }
      stop = find_any(stop, '\n', '\r');
      const Position position = cursor.pass(stop);
      const std::string_view line =
          *start == '{' && stop[-1] == '}' ? std::string_view(start, stop) : trim({start, stop});
      if (line.starts_with('{') || (!line.empty() && !json::is_remark(line)))
        parser.add(position, line, false);
    }
    batch.line_breaks = cursor.line_breaks();
  }
};

class JsonReader : public LayoutReader {
 public:
  JsonReader(std::string input_name, json::Layout found, ReadOptions given)
      : LayoutReader(std::move(input_name), std::move(found), std::move(given)),
        cutter_(name, layout(), options()) {
    format = "json";
    framing = layout().keeps_keys ? Framing{"{\n", ",\n", "\n}\n"} : Framing{"[\n", ",\n", "\n]\n"};
  }

  std::size_t cut(Records& batch, bool at_end) override { return cutter_.cut(batch, at_end); }
  std::string_view fault() const override { return cutter_.fault(); }

  void parse(Records& batch) const override {
    thread_local RawVector<Position> positions;
    positions.clear();
    positions.swap(batch.positions);
    json::RecordParser parser(batch, layout(), options());
    for (Position position : positions) {
      const std::string_view text(batch.text.data() + position.begin,
                                  position.end - position.begin);
      if (parser.fit(text) == text.size()) {
        parser.add(position, text, true);
        continue;
      }
      const auto [key, value, index] = json::split_member(text);
      if (!layout().keeps_keys) position.begin = position.end - value.size();
      parser.add(position, value, !key.empty() && parser.fit(value) == value.size(), key);
    }
  }

 private:
  json::Cutter cutter_;
};

}  // namespace

std::shared_ptr<Reader> detect_json(const std::string& name, const Head& head,
                                    const ReadOptions& options) {
  std::optional<json::Layout> layout = json::detect_layout(name, head, options);
  if (!layout) return nullptr;
  if (!layout->is_lines) return std::make_shared<JsonReader>(name, std::move(*layout), options);
  const std::size_t first_break = head.text.find_first_of("\r\n");
  if (!head.at_end && head.text.ends_with('\r') && first_break + 1 == head.text.size())
    return nullptr;
  return std::make_shared<JsonLinesReader>(name, std::move(*layout), options,
                                           first_line_end(head.text));
}

std::optional<bool> turns_into_json(const Head& head) {
  constexpr std::size_t kLongestPreamble = 16 << 10;
  constexpr int kMostBrokenLines = 3;
  const std::string_view text = head.text.substr(0, kLongestPreamble);
  int broken_lines = 0;
  for (std::size_t at = 0; at < text.size() && broken_lines <= kMostBrokenLines;) {
    const Line line = line_at(text, at);
    const std::string_view content = trim(line.text);
    const bool is_whole = line.end > at + line.text.size();
    if (content.starts_with("{\"") || (is_whole && content == "{")) return true;
    if (broken_lines == 0 && content.starts_with('[') &&
        (content.size() == 1 ? is_whole : content.find_first_of("[{\"", 1) == 1)) {
      return true;
    }
    if (!is_whole) break;
    at = line.end;
    if (content.empty() || json::is_remark(content)) continue;
    const auto cells = std::count_if(content.begin(), content.end(), [](char byte) {
      return is_digit(byte) || is_blank_mark(byte);
    });
    if (cells >= kSide && !content.ends_with('}')) return false;
    ++broken_lines;
  }
  if (head.at_end || broken_lines > kMostBrokenLines || text.size() == kLongestPreamble)
    return false;
  return std::nullopt;
}

}  // namespace bitdoku::io
