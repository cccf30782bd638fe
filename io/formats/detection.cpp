#include "formats/detection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cells/damage.hpp"
#include "cells/lines.hpp"
#include "core/error.hpp"
#include "formats/foreign_files.hpp"
#include "formats/json/json_reader.hpp"
#include "formats/text_detection.hpp"
#include "formats/xml/opensudoku_reader.hpp"

namespace bitdoku::io {
namespace {

constexpr std::array<std::string_view, 10> kFormatNames = {
    "auto", "line", "pairs", "grid", "csv", "tsv", "json", "jsonl", "xml", "opensudoku"};

// The kind of syntax that the first characters show.
enum class Syntax { kUnknownYet, kText, kJson, kXml };

// NumPy prints an array with spaces where JSON has commas: "[[0. 4".
constexpr std::size_t kPrintedArrayStart = 8;

bool is_printed_array(std::string_view start) {
  const std::size_t cell = start.find_first_not_of('[');
  const std::size_t gap = start.find_first_not_of("0123456789.", cell);
  return cell != 0 && gap > cell && gap < start.size() - 1 && start[gap] == ' ' &&
         is_digit(start[gap + 1]);
}

Syntax syntax_of(const Head& head, const std::string& format) {
  if (format == "json" || format == "jsonl") return Syntax::kJson;
  if (format == "xml" || format == "opensudoku") return Syntax::kXml;
  if (format != "auto") return Syntax::kText;
  const std::string_view start =
      head.text.substr(std::min(head.text.size(), head.text.find_first_not_of(" \t\r\n")));
  if (start.size() < 2) return head.at_end ? Syntax::kText : Syntax::kUnknownYet;
  // A bracket in the place of a puzzle's first cell is damage.
  const std::size_t cells_end = start.substr(0, kCells + 1).find_first_not_of("0123456789.", 1);
  if (cells_end == start.npos && start.size() <= kCells && !head.at_end) return Syntax::kUnknownYet;
  if (std::min(cells_end, start.size()) == kCells) return Syntax::kText;
  if (start[0] == '<') return Syntax::kXml;
  if (start[0] == '[' && start.size() < kPrintedArrayStart && !head.at_end)
    return Syntax::kUnknownYet;
  if (is_printed_array(start.substr(0, kPrintedArrayStart))) return Syntax::kText;
  // "[Puzzle]" heads a section of an .sdk file; of JSON's words, only null starts a puzzle.
  const bool is_section = is_letter(start[1]) && start[1] != 'n';
  if (start[0] == '{' || (start[0] == '[' && !is_section)) return Syntax::kJson;
  const std::optional<bool> is_json = turns_into_json(head);
  return !is_json ? Syntax::kUnknownYet : *is_json ? Syntax::kJson : Syntax::kText;
}

}  // namespace

std::shared_ptr<Reader> detect_format(const std::string& name, const Head& head,
                                      const ReadOptions& options) {
  refuse_foreign_file(head.text);
  if (!head.at_end && may_turn_foreign(head.text)) return nullptr;
  switch (syntax_of(head, options.format)) {
    case Syntax::kUnknownYet: return nullptr;
    case Syntax::kJson: return detect_json(name, head, options);
    case Syntax::kXml: return detect_opensudoku(name, head, options);
    case Syntax::kText: break;
  }
  return detect_text(head, options);
}

void check_format_name(const std::string& format) {
  if (std::find(kFormatNames.begin(), kFormatNames.end(), format) != kFormatNames.end()) return;
  throw Error(fmt::format("--from {} is not a format: use one of {}", quote(format),
                          fmt::join(kFormatNames, ", ")));
}

}  // namespace bitdoku::io
