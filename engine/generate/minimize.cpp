#include "generate/minimize.hpp"

#include <vector>

#include "generate/thinning.hpp"

namespace bitdoku::engine {

void minimize(std::span<Grid> puzzles, std::span<const Grid> solutions, std::span<Status> statuses,
              std::uint64_t seed, std::uint64_t first_number, RivalSearch& search) {
  const std::vector<Orbit> single_cells = orbits_of(Symmetry::kNone);
  std::vector<Thinning> thinnings;
  thinnings.reserve(puzzles.size());
  for (std::size_t index = 0; index < puzzles.size(); ++index) {
    if (statuses[index] != Status::kUnique) continue;
    Random random(seed, first_number + index);
    thinnings.emplace_back(puzzles[index], solutions[index], single_cells, random);
  }
  thin_together(thinnings, search);

  auto thinning = thinnings.begin();
  for (std::size_t index = 0; index < puzzles.size(); ++index) {
    if (statuses[index] != Status::kUnique) continue;
    if (thinning->timed_out()) {
      statuses[index] = Status::kUndecided;
    } else {
      puzzles[index] = thinning->givens().puzzle();
    }
    ++thinning;
  }
}

}  // namespace bitdoku::engine
