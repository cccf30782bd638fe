#include "formats/text_detection.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cells/damage.hpp"
#include "core/error.hpp"
#include "formats/csv/csv_columns.hpp"
#include "formats/foreign_files.hpp"
#include "formats/grid/grid_detection.hpp"
#include "formats/line/line_reader.hpp"
#include "formats/text/survey.hpp"

namespace bitdoku::io {
namespace {

// Notes a number that stands alone above the records.
void note_count_line(Reader& reader, const Survey& survey, std::size_t body) {
  for (const Line& line : survey.lines) {
    if (line.begin >= body || reader.stated_records) return;
    reader.stated_records = whole_number(trim(line.text));
    if (!reader.stated_records) continue;
    reader.stated_records_line = 1 + count_line_breaks(survey.text.substr(0, line.begin));
  }
}

LineShape shape_of_lines(const std::vector<Find>& finds, const LineScanner& scanner) {
  int after = 0;
  int before = 0;
  int twins = 0;
  for (const Find& find : finds) {
    if (find.grids.size() < 2) continue;
    const bool is_second_full = scanner.is_full(find.grids[1]);
    const bool is_first_full = scanner.is_full(find.grids[0]);
    ++(is_second_full ? after : is_first_full ? before : twins);
  }
  const auto is_usual = [&](int count) { return count > 0 && 2 * count >= std::ssize(finds); };
  return {is_usual(after)    ? LineShape::kAfter
          : is_usual(before) ? LineShape::kBefore
                             : LineShape::kNone,
          is_usual(twins) ? 2 : 1};
}

// One such pair could be a puzzle and a full grid in a list, so it takes two.
bool alternates_with_solutions(const std::vector<Find>& finds, const Spelling& spelling) {
  const Alphabet alphabet(spelling.notation, spelling.rules.shape.side);
  int pairs = 0;
  for (std::size_t next = 1; next < finds.size(); ++next) {
    const Find& puzzle = finds[next - 1];
    const Find& solution = finds[next];
    if (!solution.has_blanks && continues_puzzle(puzzle.grids[0], solution.grids[0], alphabet)) {
      ++pairs;
    }
  }
  return pairs >= 2 && 2 * pairs * 4 > std::ssize(finds) * 3;
}

// The header that pandas writes above a column for each cell.
bool numbers_the_cells(std::string_view line, int side) {
  const CellWords words = words_of(line);
  if (side > kSide || std::ssize(words) != side * side) return false;
  const std::uint64_t first = whole_number(words[0]).value_or(0);
  for (std::size_t column = 0; column < words.size(); ++column) {
    if (whole_number(words[column]) != first + column) return false;
  }
  return true;
}

// The first line that is a puzzle or plausibly was one. Titles are above it.
const Line* first_record(const Survey& survey, const Spelling& spelling) {
  const LineScanner scanner(spelling, {});
  const Alphabet alphabet(spelling.notation, spelling.rules.shape.side);
  for (const Line& line : survey.lines) {
    if (line.begin >= survey.first_find()) return &line;
    if (is_skipped_line(line.text) || numbers_the_cells(line.text, alphabet.side())) continue;
    if (resembles_puzzle(scanner.scan(line.text).puzzle, alphabet)) return &line;
  }
  return nullptr;
}

// A control character in a damaged line is that line's fault, if there are sound ones beside it.
void refuse_binary(const Survey& survey) {
  const std::size_t count = std::count_if(survey.lines.begin(), survey.lines.end(),
                                          [](const Line& line) { return is_binary(line.text); });
  if (count <= survey.finds.size() + survey.grids.size()) return;
  throw Error("this is a binary file: bitdoku reads text, plain or compressed with gzip or zstd");
}

[[noreturn]] void refuse_text(const Survey& survey, const Line& line, const ReadOptions& options) {
  throw Error(fmt::format(
      "line {}: no puzzle found, and the format is not recognised: {}{}",
      1 + count_line_breaks(survey.text.substr(0, line.begin)), quote(trim(line.text)),
      options.box || !options.symbols.empty()
          ? " does not fit --box or --symbols"
          : " is not a grid; for other symbols or shapes, see --symbols, --box and --latin"));
}

void note_line_fields(Reader& reader, const std::vector<Find>& finds, const LineLayout& layout) {
  const LineScanner scanner(layout.spelling, layout.shape);
  bool has_solution = reader.has_stored_solutions;
  std::array<bool, 2> has_text{};
  for (const Find& find : finds) {
    const ScannedLine line = scanner.scan(find.line.text);
    if (!line.fault.empty()) continue;
    has_solution |= !line.solution.empty();
    const auto texts = text_beside(find.line.text, line.puzzle, line.solution);
    for (const int side : {0, 1}) has_text[side] |= !texts[side].empty();
  }
  if (has_solution) reader.field_names.emplace_back(kSolutionField);
  for (const int side : {0, 1}) {
    if (has_text[side]) reader.field_names.emplace_back(kBesideFields[side]);
  }
}

std::shared_ptr<Reader> read_as_lines(const Survey& survey, const ReadOptions& options) {
  std::vector<std::string_view> samples;
  for (const Find& find : survey.finds) {
    samples.insert(samples.end(), find.grids.begin(), find.grids.end());
  }
  LineLayout layout{detect_spelling(samples, options)};
  std::vector<Find> finds = survey.finds;
  std::erase_if(finds,
                [&](const Find& find) { return find.side != layout.spelling.rules.shape.side; });
  layout.shape = shape_of_lines(finds, LineScanner(layout.spelling, {}));

  const Line* first = first_record(survey, layout.spelling);
  layout.body = first != nullptr ? first->begin : survey.first_find();
  if (first == nullptr) {
    // Comments, and a count of none, are an empty list.
    for (const Line& line : survey.lines) {
      if (is_skipped_line(line.text) || trim(line.text) == "0") continue;
      if (options.format != "line") refuse_text(survey, line, options);
      layout.body = std::min(layout.body, line.begin);
    }
  }
  const bool has_pairs = options.format == "auto"
                             ? alternates_with_solutions(finds, layout.spelling)
                             : options.format == "pairs";
  auto reader = has_pairs ? make_pairs_reader(layout, options) : make_line_reader(layout, options);
  note_count_line(*reader, survey, layout.body);
  note_line_fields(*reader, finds, layout);
  return reader;
}

std::shared_ptr<Reader> read_as_table(const Survey& survey, const ReadOptions& options) {
  const std::optional<CsvLayout> layout = find_csv_layout(survey, options);
  if (!layout) return nullptr;
  auto reader = make_csv_reader(*layout, options);
  note_count_line(*reader, survey, layout->body);
  return reader;
}

}  // namespace

std::shared_ptr<Reader> detect_text(const Head& head, const ReadOptions& options) {
  const std::optional<Survey> survey = survey_text(head, options);
  if (!survey) return nullptr;
  refuse_binary(*survey);
  std::shared_ptr<Reader> reader = read_as_grids(*survey, head.can_look_ahead, options);
  if (!reader) reader = read_as_table(*survey, options);
  if (!reader) reader = read_as_lines(*survey, options);
  reader->framing.line_end = first_line_end(survey->text);
  if (!reader->framing.prefix.empty() && !is_line_break(reader->framing.prefix.back())) {
    reader->framing.prefix += reader->framing.line_end;
  }
  return reader;
}

}  // namespace bitdoku::io
