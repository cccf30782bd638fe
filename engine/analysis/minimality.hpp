// A given is redundant if the puzzle stays unique without it. A minimal puzzle has none.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/geometry.hpp"
#include "analysis/rival_search.hpp"
#include "core/verdict.hpp"

namespace bitdoku::engine {

struct Redundancy {
  bool is_known = false;  // the puzzle is unique, and no search timed out
  CellSet cells = 0;      // each can go on its own

  bool is_minimal() const { return cells == 0; }
  int count() const;
};

enum class Thoroughness : std::uint8_t {
  kEveryGiven,
  kAnyGiven,  // one redundant given is enough, which spares most searches
};

// A result for each puzzle. Only those whose status is kUnique are looked at.
std::vector<Redundancy> find_redundant_givens(std::span<const Grid> puzzles,
                                              std::span<const Grid> solutions,
                                              std::span<const Status> statuses,
                                              Thoroughness thoroughness, RivalSearch& search);

}  // namespace bitdoku::engine
