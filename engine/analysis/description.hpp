// What takes work to say about classic puzzles, for many at once.
#pragma once

#include <optional>
#include <span>

#include "analysis/minimality.hpp"
#include "analysis/rating.hpp"
#include "canonical/minlex.hpp"

namespace bitdoku::engine {

struct Topics {
  bool minimal = false;
  bool redundant = false;
  bool rating = false;
  bool solution_minlex = false;
  bool minimal_form = false;  // minlex and automorphisms

  bool need_solutions() const { return minimal || redundant || rating || solution_minlex; }
  bool any() const { return need_solutions() || minimal_form; }
};

// A member is empty unless it was asked for. All but the last also need a unique puzzle.
struct Description {
  std::optional<bool> minimal;
  std::optional<int> redundant;
  std::optional<Rating> rating;
  std::optional<Grid> solution_minlex;
  std::optional<MinimalForm> minimal_form;
};

// A description for each puzzle. `solutions` and `statuses` may be empty unless the topics need
// solutions.
void describe(std::span<const Grid> puzzles, std::span<const Grid> solutions,
              std::span<const Status> statuses, const Topics& topics, RivalSearch& search,
              std::span<Description> descriptions);

}  // namespace bitdoku::engine
