#include "validation/stored_solution.hpp"

#include <fmt/core.h>

#include "solvers/conflict.hpp"

namespace bitdoku::engine {
namespace {

template <class Predicate>
std::vector<int> cells_where(int cells, Predicate holds) {
  std::vector<int> found;
  for (int cell = 0; cell < cells; ++cell) {
    if (holds(cell)) found.push_back(cell);
  }
  return found;
}

std::string and_others(const std::vector<int>& cells) {
  const std::size_t others = cells.size() - 1;
  return others == 0 ? "" : fmt::format(" (and {} more cell{})", others, others == 1 ? "" : "s");
}

}  // namespace

std::optional<Finding> judge_stored_solution(const Puzzle& puzzle, const Notation& notation,
                                             std::span<const std::uint8_t> stored) {
  const Shape& shape = puzzle.rules.shape;

  const auto blanks = cells_where(shape.cells(), [&](int cell) { return stored[cell] == 0; });
  if (!blanks.empty()) {
    return Finding{
        0, FindingKind::kSolutionIncomplete,
        fmt::format("{} is blank{}", cell_name(blanks[0], shape.side), and_others(blanks)), blanks};
  }

  const auto changed = cells_where(shape.cells(), [&](int cell) {
    return (puzzle.allowed(cell) >> (stored[cell] - 1) & 1) == 0;
  });
  if (!changed.empty()) {
    const int cell = changed[0];
    const std::string objection = puzzle.givens[cell] == 0
                                      ? "its pencilmarks rule that out"
                                      : "the puzzle gives " + notation.spell(puzzle.givens[cell]);
    return Finding{0, FindingKind::kSolutionChangesGiven,
                   fmt::format("{} is {} but {}{}", cell_name(cell, shape.side),
                               notation.spell(stored[cell]), objection, and_others(changed)),
                   changed};
  }

  std::optional<Breach> breach = find_breach(puzzle.rules, stored, notation);
  if (!breach) return std::nullopt;
  return Finding{0, FindingKind::kSolutionBreaksRule, std::move(breach->description),
                 std::move(breach->cells)};
}

}  // namespace bitdoku::engine
