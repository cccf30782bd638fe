// Looks for puzzles in JSON of unknown shape. It is slow, and sees only the start of a large value.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cells/cell_text.hpp"
#include "cells/read_options.hpp"
#include "formats/json/path.hpp"

namespace bitdoku::io::json {

// A place that holds a grid, or should.
struct Site {
  Path path;
  std::vector<std::string_view> values;  // from the one searched down to the grid
  std::string cells;
  int side = 0;
  bool is_sound = false;  // not damaged
  bool is_named = false;  // by its key, or by --puzzle-field
  bool is_full = false;

  std::size_t depth() const { return values.size() - 1; }
};

using Sites = std::vector<Site>;

class Search {
 public:
  // `alphabet` tells what a damaged puzzle would look like.
  Search(const ReadOptions& options, Alphabet alphabet);

  // The first puzzles in the value at `path`: up to `most` sound and as many damaged ones. Stored
  // solutions are left out, and so is all that shares an object with a named puzzle.
  Sites puzzles(std::string_view value, const Path& path, std::size_t most) const;

  // The first sound grids in the value, of any kind.
  Sites grids(std::string_view value, std::size_t most) const;

  // Enough of the value that `text` starts with to judge it by: all, or a part that shows puzzles.
  // It does not depend on how much text there is. Nothing if more text is needed.
  std::optional<std::string_view> preview(std::string_view text, const Path& path,
                                          bool at_end) const;

 private:
  class Walk;

  const ReadOptions& options_;
  Path pattern_;
  Path solution_pattern_;
  Alphabet alphabet_;
};

// Too short for a grid, and without a name: a column of such can have millions.
bool is_plain_entry(const Member& member);

// A quick test, for the later elements of a long list that has shown no puzzle.
bool has_room_for_cells(std::string_view value);

template <class Test>
const Site* first_of(const Sites& sites, Test test) {
  const auto found = std::find_if(sites.begin(), sites.end(), test);
  return found == sites.end() ? nullptr : &*found;
}

bool has_sound(const Sites& sites);

// The site that sets the pattern: the first with a puzzle's name, else the first that is not full,
// else the first. Null if all are damaged, or if the sound ones look like their solutions.
const Site* leading_site(const Sites& sites);

// How many steps from the searched value the record around `lead` lies. A record is the largest
// value that holds no other puzzle, but no list. `value_repeats` if more values follow this one.
std::size_t record_depth(const Site& lead, const Sites& sites, bool value_repeats);

}  // namespace bitdoku::io::json
