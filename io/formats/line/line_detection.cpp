#include <fmt/core.h>

#include <algorithm>

#include "cells/damage.hpp"
#include "core/error.hpp"
#include "formats/line/line_format.hpp"
#include "formats/text/sample.hpp"
#include "schema/chooser.hpp"

namespace bitdoku::io {
namespace {

// A line's first two grids are its fields.
LineShape shape_of_lines(const std::vector<PuzzleLine>& puzzle_lines, int side,
                         const ReadOptions& options) {
  if (std::ranges::none_of(puzzle_lines,
                           [](const PuzzleLine& found) { return found.grids.size() > 1; }))
    return {};
  std::array<FieldSample, 2> fields;
  for (std::size_t record = 0; record < puzzle_lines.size(); ++record) {
    const auto& grids = puzzle_lines[record].grids;
    fields[0].add(record, grids[0], side, options);
    fields[1].add(record, grids.size() > 1 ? grids[1] : "none", side, options);
  }
  if (!fields[1].holds_grids()) return {};
  const Roles roles = choose_roles(fields, {}, options, OnTie::kTakeFirst);
  if (!roles.solution || fields[*roles.solution].holds_puzzles()) return {.puzzles = 2};
  return {roles.puzzle == 0U ? LineShape::kAfter : LineShape::kBefore};
}

// One such pair could be a puzzle and a full grid in a list, so it takes two.
bool alternates_with_solutions(const std::vector<PuzzleLine>& puzzle_lines,
                               const Spelling& spelling) {
  const Alphabet alphabet = spelling.alphabet();
  int pairs = 0;
  for (std::size_t next = 1; next < puzzle_lines.size(); ++next) {
    const PuzzleLine& puzzle = puzzle_lines[next - 1];
    const PuzzleLine& solution = puzzle_lines[next];
    if (!solution.has_blanks && continues_puzzle(puzzle.grids[0], solution.grids[0], alphabet)) {
      ++pairs;
    }
  }
  return pairs >= 2 && 2 * pairs * 4 > std::ssize(puzzle_lines) * 3;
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
const Line* first_record(const TextSample& sample, const Spelling& spelling) {
  const LineScanner scanner(spelling, {});
  const Alphabet alphabet = spelling.alphabet();
  for (const Line& line : sample.lines) {
    if (sample.is_beyond_titles(line)) return &line;
    if (is_skipped_line(line.text) || numbers_the_cells(line.text, alphabet.side())) continue;
    if (resembles_puzzle(scanner.scan(line.text).puzzle, alphabet)) return &line;
  }
  return nullptr;
}

// Why lines that are no grid to us may be one to their writer.
std::string_view likely_cause(const TextSample& sample, const ReadOptions& options) {
  if (options.box || !options.symbols.empty()) return "does not fit --box or --symbols";
  const auto holds_for_most = [&](auto test) {
    return sample.lines.size() >= kSide - 1 &&
           4 * std::ranges::count_if(sample.lines, test, &Line::text) >
               3 * std::ssize(sample.lines);
  };
  const auto is_triple = [](std::string_view line) {
    const CellWords words = words_of(line);
    return words.size() == 3 && std::ranges::all_of(words, [](auto word) {
             return word.size() == 1 && is_digit(word[0]);
           });
  };
  const auto is_spaced_row = [](std::string_view line) {
    return line.size() <= kSide && line.find(' ') != line.npos &&
           line.find_first_not_of(" 123456789") == line.npos;
  };
  if (holds_for_most(is_triple))
    return "is not a grid; a list of the givens' places is not read, so write every cell";
  if (holds_for_most(is_spaced_row))
    return "is not a grid; spaces only part cells, so write each blank as a dot";
  return "is not a grid; for other symbols or shapes, see --symbols, --box and --latin";
}

[[noreturn]] void refuse_text(const TextSample& sample, const Line& line,
                              const ReadOptions& options) {
  throw NoPuzzles(fmt::format("line {}: no puzzle found, and the format is not recognised: {} {}",
                              sample.number_of(line), quote(trim(line.text)),
                              likely_cause(sample, options)));
}

void note_line_fields(const std::vector<PuzzleLine>& puzzle_lines, LineLayout& layout) {
  const LineScanner scanner(layout.spelling, layout.shape);
  bool has_solution = layout.has_stored_solutions;
  std::array<bool, 2> has_text{};
  for (const PuzzleLine& found : puzzle_lines) {
    const ScannedLine line = scanner.scan(found.line.text);
    if (!line.fault.empty()) continue;
    has_solution |= !line.solution.empty();
    const auto texts = text_beside(found.line.text, line.puzzle, line.solution);
    for (const int place : {0, 1}) has_text[place] |= !texts[place].empty();
  }
  if (has_solution) layout.field_names.emplace_back(kSolutionField);
  for (const int place : {0, 1}) {
    if (has_text[place]) layout.field_names.emplace_back(kBesideFields[place]);
  }
}

}  // namespace

LayoutPtr sniff_lines(const Head& head, const ReadOptions& options) {
  const TextSample& sample = sample_text(head, options);
  std::vector<std::string_view> samples;
  for (const PuzzleLine& found : sample.puzzle_lines) {
    samples.insert(samples.end(), found.grids.begin(), found.grids.end());
  }
  LineLayout layout;
  layout.spelling = detect_spelling(samples, options);
  std::vector<PuzzleLine> puzzle_lines = sample.puzzle_lines;
  std::erase_if(puzzle_lines,
                [&](const PuzzleLine& found) { return found.side != layout.spelling.side(); });
  layout.shape = shape_of_lines(puzzle_lines, layout.spelling.side(), options);

  const Line* first = first_record(sample, layout.spelling);
  layout.body = first != nullptr ? first->begin : sample.first_puzzle();
  if (options.format == kEachLine) {
    layout.body = 0;
    layout.stated_format = kEachLine;
  } else if (first == nullptr) {
    // Comments, and a count of none, are an empty list.
    for (const Line& line : sample.lines) {
      if (is_skipped_line(line.text) || trim(line.text) == "0") continue;
      if (options.format != "line") refuse_text(sample, line, options);
      layout.body = std::min(layout.body, line.begin);
    }
  }
  const bool has_pairs = options.format == "auto"
                             ? alternates_with_solutions(puzzle_lines, layout.spelling)
                             : options.format == "pairs";
  layout.format = has_pairs ? "pairs" : "line";
  layout.has_stored_solutions = has_pairs || layout.shape.solution != LineShape::kNone;
  if (layout.shape.solution == LineShape::kBefore) layout.arrangement = ", after its solution";
  if (layout.shape.puzzles > 1) layout.arrangement = ", twice";
  note_line_fields(puzzle_lines, layout);
  sample.complete(layout);
  return std::make_shared<LineLayout>(std::move(layout));
}

}  // namespace bitdoku::io
