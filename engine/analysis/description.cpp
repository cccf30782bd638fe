#include "analysis/description.hpp"

namespace bitdoku::engine {

void describe(std::span<const Grid> puzzles, std::span<const Grid> solutions,
              std::span<const Status> statuses, const Topics& topics, RivalSearch& search,
              std::span<Description> descriptions) {
  for (std::size_t index = 0; index < puzzles.size(); ++index) {
    Description& description = descriptions[index] = {};
    if (topics.minimal_form) description.minimal_form = minimal_form(puzzles[index]);
    if (!topics.need_solutions() || statuses[index] != Status::kUnique) continue;
    if (topics.rating) description.rating = rate(puzzles[index], solutions[index]);
    if (topics.solution_minlex) description.solution_minlex = minlex(solutions[index]);
  }
  if (!topics.minimal && !topics.redundant) return;

  const auto thoroughness = topics.redundant ? Thoroughness::kEveryGiven : Thoroughness::kAnyGiven;
  const auto found = find_redundant_givens(puzzles, solutions, statuses, thoroughness, search);
  for (std::size_t index = 0; index < puzzles.size(); ++index) {
    if (!found[index].is_known) continue;
    if (topics.minimal) descriptions[index].minimal = found[index].is_minimal();
    if (topics.redundant) descriptions[index].redundant = found[index].count();
  }
}

}  // namespace bitdoku::engine
