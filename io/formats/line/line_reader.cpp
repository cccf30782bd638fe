
#include <algorithm>

#include "cells/byte_vectors.hpp"
#include "cells/lines.hpp"
#include "formats/json/written_rules.hpp"
#include "formats/line/line_format.hpp"
#include "formats/text/sample.hpp"
#include "records/record_builder.hpp"

namespace bitdoku::io {
namespace {

class LineReader : public ReaderOf<LineLayout> {
 public:
  using ReaderOf::ReaderOf;

  bool cuts_without_state() const override { return true; }

  void parse(Records& batch) const override {
    RecordBuilder builder(batch, layout_.spelling, options_);
    LineCursor cursor(batch, layout_.body);
    std::size_t indent = 0;  // of the last puzzle in its line
    while (true) {
      if (builder.takes_plain_lines()) add_plain_lines(builder, cursor, indent);
      if (cursor.at_end()) break;
      const std::string_view line(cursor.at(), find_any(cursor.at(), '\n', '\r'));
      const Position position = cursor.pass(line.end());
      if (is_skipped_line(line) && layout_.stated_format != kEachLine) {
        batch.skipped.add(kind_of_skipped(line));
        continue;
      }
      if (builder.add_if_plain_numbers(position, line)) continue;
      const std::string_view puzzle = add_line(builder, position, line, {});
      if (puzzle.size() == kCells) indent = puzzle.data() - line.data();
    }
    batch.line_breaks = cursor.line_breaks();
  }

 protected:
  // The fast path: a grid of digits and dots after `indent` characters, then the solution if the
  // file has them, and too little other text for one more grid.
  void add_plain_lines(RecordBuilder& builder, LineCursor& cursor, std::size_t indent) const {
    if (layout_.shape.solution == LineShape::kBefore || indent > kCells / 2) return;
    builder.with_decoder([&](auto decode) { add_plain_lines(builder, cursor, indent, decode); });
  }

  void add_plain_lines(RecordBuilder& builder, LineCursor& cursor, std::size_t indent,
                       auto decode) const {
    const Tokenizer& tokenizer = scanner_.tokenizer();
    const int cells = layout_.spelling.rules.shape.cells();
    const bool has_solution = has_stored_solutions;
    const auto ends_token = [&](char byte) { return !tokenizer.is_in_token(byte); };
    builder.add_plain_lines(cursor, has_solution,
                            [&](const char* at, RecordBuilder::PlainLine line) -> const char* {
                              if (indent != 0) {
                                // The next line's puzzle must not pass for this one's, nor one in a
                                // comment.
                                if (has_any(at, indent, '\n', '\r', '#', '%', '/')) return nullptr;
                                at += indent;
                                if (!ends_token(at[-1])) return nullptr;
                              }
                              if (!decode(at, line.puzzle)) return nullptr;
                              at += cells;
                              if (has_solution) {
                                if (is_line_break(*at) || !ends_token(*at)) return nullptr;
                                if (!decode(at + 1, line.stored)) return nullptr;
                                at += 1 + cells;
                              }
                              if (is_line_break(*at)) return at;
                              const char* stop = find_any(at, '\n', '\r');
                              return ends_token(*at) && stop - at <= cells ? stop : nullptr;
                            });
  }

  // Returns the text that it took for the puzzle.
  std::string_view add_line(RecordBuilder& builder, Position position, std::string_view line,
                            std::string_view solution) const {
    ScannedLine scanned = scanner_.scan(line);
    if (!scanned.fault.empty()) {
      builder.add_malformed(position, std::move(scanned.fault));
      return {};
    }
    builder.add(position, scanned.puzzle);
    if (solution.empty()) solution = scanned.solution;
    if (!solution.empty()) builder.set_stored(solution);
    if (!scanned.regions.empty()) {
      StatedRules stated;
      json::note_cell(kRegionsField, scanned.regions, stated);
      builder.apply(stated);
    }
    if (!options_.keeps_fields) return scanned.puzzle;
    if (!solution.empty()) builder.add_field({kSolutionField, solution, false});
    const auto texts = text_beside(line, scanned.puzzle, scanned.solution);
    for (std::size_t place = 0; place < texts.size(); ++place) {
      if (!texts[place].empty()) builder.add_field({kBesideFields[place], texts[place], false});
    }
    return scanned.puzzle;
  }

  const LineScanner scanner_{layout_.spelling, layout_.shape};
};

class PairsReader : public LineReader {
 public:
  using LineReader::LineReader;

  bool cuts_without_state() const override { return false; }

  std::size_t cut(Records& batch, bool at_end) override {
    const std::string_view text = batch.text.view().substr(0, LineReader::cut(batch, at_end));
    const std::optional<Line> unpaired = for_each_pair(batch, text, [](Line, Line) {}, [](Line) {});
    return unpaired && !at_end ? unpaired->begin : text.size();
  }

  void parse(Records& batch) const override {
    RecordBuilder builder(batch, layout_.spelling, options_);
    const std::string_view text = batch.text.view();
    Position position{};
    const auto add = [&](const Line& puzzle, const Line& solution) {
      position.line +=
          count_line_breaks(text.substr(position.begin, puzzle.begin - position.begin));
      position.begin = static_cast<std::uint32_t>(puzzle.begin);
      position.end = static_cast<std::uint32_t>(std::max(puzzle.end, solution.end));
      add_line(builder, position, puzzle.text, scanner_.scan(solution.text).puzzle);
    };
    const auto skip = [&](const Line& line) { batch.skipped.add(kind_of_skipped(line.text)); };
    if (const auto unpaired = for_each_pair(batch, text, add, skip)) add(*unpaired, {});
    batch.line_breaks = position.line + count_line_breaks(text.substr(position.begin));
  }

 private:
  // Returns the last puzzle if no line follows it.
  std::optional<Line> for_each_pair(const Records& batch, std::string_view text, auto visit,
                                    auto skip) const {
    std::optional<Line> puzzle;
    for (Line line; line.end < text.size();) {
      line = line_at(text, line.end);
      if (batch.text_offset + line.begin < layout_.body || is_skipped_line(line.text)) {
        skip(line);
      } else if (!puzzle) {
        puzzle = line;
      } else if (is_solution_to(puzzle->text, line.text)) {
        visit(*puzzle, line);
        puzzle.reset();
      } else {
        visit(*puzzle, Line{});
        puzzle = line;
      }
    }
    return puzzle;
  }

  // A solution may be wrong, damaged or unfinished. Only a line with a puzzle's many blanks shows
  // that one is missing, which must not shift the pairs after it.
  bool is_solution_to(std::string_view puzzle_line, std::string_view line) const {
    const auto blanks_in = [&](std::string_view grid) {
      return std::count_if(grid.begin(), grid.end(),
                           [&](char symbol) { return alphabet_.digit_of(symbol) == 0; });
    };
    const std::string_view grid = scanner_.scan(line).puzzle;
    const auto blanks = blanks_in(grid);
    if (blanks == 0) return true;
    const std::string_view puzzle = scanner_.scan(puzzle_line).puzzle;
    return 2 * blanks <= blanks_in(puzzle) &&
           (blanks <= alphabet_.side() || continues_puzzle(puzzle, grid, alphabet_));
  }

  const Alphabet alphabet_ = layout_.spelling.alphabet();
};

}  // namespace

std::shared_ptr<Reader> make_line_reader(LayoutPtr layout, const ReadOptions& options) {
  if (layout->format == "pairs") return std::make_shared<PairsReader>(std::move(layout), options);
  return std::make_shared<LineReader>(std::move(layout), options);
}

bool continues_puzzle(std::string_view puzzle, std::string_view grid, const Alphabet& alphabet) {
  const auto filled = [&](std::string_view cells) {
    return std::ranges::count_if(cells, [&](char symbol) { return alphabet.digit_of(symbol) > 0; });
  };
  return puzzle.size() == grid.size() && filled(puzzle) > 0 && filled(grid) > filled(puzzle) &&
         share_of_givens_kept(puzzle, grid) >= kMostGivens;
}

}  // namespace bitdoku::io
