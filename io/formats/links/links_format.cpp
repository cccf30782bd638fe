#include "formats/links/links_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "cells/lines.hpp"
#include "formats/json/element_reader.hpp"
#include "formats/links/lz_string.hpp"
#include "rules/catalog.hpp"

namespace bitdoku::io {
namespace {

constexpr std::string_view kCompressedStart = "N4Ig";  // {"
constexpr std::array<std::string_view, 2> kTextFields = {"title", "author"};

bool has(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

// Other columns beside it make the line a row of a table.
bool is_link(std::string_view line) {
  if (line.starts_with(kCompressedStart) || line.starts_with("fpuzzles"))
    return line.size() > kCells / 2;
  const std::string_view site = line.substr(0, line.find('/', std::string_view("https://").size()));
  return (has(site, "f-puzzles.com") || has(site, "sudokupad.app") ||
          has(site, "crackingthecryptic.com")) &&
         site.size() < line.size() && !has(site, " ") && line.find_first_of(",;\t") == line.npos;
}

// Browsers and mail programs turn + into a space or %2B.
std::string unescaped(std::string_view data) {
  std::string plain;
  for (std::size_t at = 0; at < data.size(); ++at) {
    int byte = data[at] == ' ' ? '+' : static_cast<unsigned char>(data[at]);
    if (byte == '%' && at + 2 < data.size()) {
      std::from_chars(&data[at + 1], &data[at + 1] + 2, byte, 16);
      at += 2;
    }
    plain += static_cast<char>(byte);
  }
  return plain;
}

// Throws Error. JSON has only ASCII outside its strings, so the rest can be escaped.
std::string json_in(std::string_view link) {
  const std::size_t start = link.find(kCompressedStart);
  const std::string_view before = link.substr(0, start);
  if (start == link.npos || !(before.empty() || before.ends_with("load=") ||
                              before.ends_with("fpuzzles") || before.ends_with("fpuz"))) {
    throw Error(
        "not a link with f-puzzles data in it; a short link only names a puzzle on a server");
  }
  const auto text = decompress_lz_string(unescaped(link.substr(start)), kLargestRecord);
  if (!text) throw Error("the link is damaged or cut short");
  std::string json;
  for (const char16_t unit : *text) {
    json += unit < 0x80 ? std::string(1, static_cast<char>(unit))
                        : fmt::format("\\u{:04x}", static_cast<int>(unit));
  }
  return json;
}

class LinksReader : public ReaderOf<json::Layout> {
 public:
  using ReaderOf::ReaderOf;

  bool cuts_without_state() const override { return true; }

  void parse(Records& batch) const override {
    RecordBuilder builder(batch, layout_.spelling, options_);
    json::Document document;
    json::ElementReader reader;
    LineCursor cursor(batch, 0);
    while (!cursor.at_end()) {
      const char* start = cursor.at();
      const char* stop = std::find_if(start, cursor.end(), is_line_break);
      const Position position = cursor.pass(stop);
      const std::string_view line = trim({start, stop});
      if (line.empty() || is_comment(line)) continue;
      try {
        if (!document.parse(json_in(line))) throw Error(document.cause());
      } catch (const Error& fault) {
        builder.add_malformed(position, fault.what());
        continue;
      }
      reader.add(position, document.root(), {batch, builder, layout_, options_});
      if (options_.keeps_fields) add_fields(document.root(), batch, builder);
    }
    batch.line_breaks = cursor.line_breaks();
  }

 private:
  static void add_fields(json::Element puzzle, const Records& batch, RecordBuilder& builder) {
    for (const std::string_view name : kTextFields) {
      std::string_view text;
      if (puzzle[name].get(text) == simdjson::SUCCESS)
        builder.add_field({name, builder.keep(text), false});
    }
    if (batch.kinds.back() != RecordKind::kGeneral) return;
    builder.add_field(
        {"rules", builder.keep(engine::rules_as_json(batch.general.back().puzzle.rules)), true});
  }
};

}  // namespace

LayoutPtr sniff_links(const Head& head, const ReadOptions& options) {
  Line line;
  do {
    head.need_more_unless(line.end < head.text.size());
    if (line.end == head.text.size()) break;
    line = line_at(head.text, line.end);
    head.need_more_unless(line.end > line.begin + line.text.size() ||
                          line.text.size() > kLargestRecord / 2);
  } while ((trim(line.text).empty() || is_comment(trim(line.text))) && line.end < kLongestSample);
  if (options.format != "links" && !is_link(trim(line.text))) return nullptr;

  auto layout = std::make_shared<json::Layout>();
  layout->format = "links";
  layout->framing.line_end = head.line_end();
  layout->field_names = {"title", "author", "rules"};
  layout->puzzle = {{"grid"}};
  layout->solution = json::Path{{"solution"}};
  return layout;
}

std::shared_ptr<Reader> make_links_reader(LayoutPtr layout, const ReadOptions& options) {
  return std::make_shared<LinksReader>(std::move(layout), options);
}

}  // namespace bitdoku::io
