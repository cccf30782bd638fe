// A walk over the first lines of a text input, noting where puzzles are and how they are laid out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cells/lines.hpp"
#include "cells/spelling.hpp"
#include "formats/text/grid_finder.hpp"
#include "records/reader.hpp"

namespace bitdoku::io {

// The format in which no line is a title, a comment or a count.
inline constexpr std::string_view kEachLine = "each-line";

// A line with a puzzle on it.
struct PuzzleLine {
  Line line;                            // or several, where a quoted field spans them
  char delimiter = 0;                   // if a whole field, or a run of them, is the puzzle
  std::vector<std::string_view> grids;  // the puzzle and any other grid of its size
  int side = kSide;
  bool has_blanks = false;  // any of them
  bool has_cell_columns = false;
};

struct TextSample {
  std::string_view text;
  std::vector<Line> lines;  // all but the empty ones
  std::vector<PuzzleLine> puzzle_lines;
  std::vector<FoundGrid> grids;
  bool has_drawn_solution = false;  // beside the first grid

  // Where the first line with a puzzle begins; without one, where the last line ends.
  std::size_t first_puzzle() const;

  // Whether the line is that one or later, or is a drawn grid or a rule above it.
  bool is_beyond_titles(const Line& line) const;

  std::uint64_t number_of(const Line& line) const;

  // Notes how lines end, and what stands above the records: a number alone, or word of a variant.
  void complete(Layout& layout) const;
};

// It ends at the first record on a pipe, and about a hundred lines later in a file, so that damaged
// records are outvoted. Throws NeedsMore if the head ends sooner, and Error if it is not text.
const TextSample& sample_text(const Head& head, const ReadOptions& options);

// Whether the options say that the text has columns.
bool is_stated_table(const ReadOptions& options);

// The delimiters that a table may have under these options, likeliest first.
std::string_view delimiters_for(const ReadOptions& options);

}  // namespace bitdoku::io
