#include "solvers/conflict.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "rules/catalog.hpp"

namespace bitdoku::engine {
namespace {

using CellSpan = std::span<const std::uint8_t>;

// A counter of four bits for each digit, so that adding up a unit counts all digits at once.
constexpr std::array<std::uint64_t, 256> kCounterOf = [] {
  std::array<std::uint64_t, 256> counters{};
  for (int digit = 1; digit <= kSide; ++digit) counters[digit] = std::uint64_t{1} << 4 * digit;
  return counters;
}();
constexpr std::uint64_t kMoreThanOnce = 0xeeeeeeeeeeeeeeee;

// The first two cells of the group that hold one digit; empty if there are none.
std::vector<int> twins_in(const std::vector<int>& group, CellSpan cells) {
  std::array<std::int16_t, kLargestSide + 1> holder{};
  holder.fill(-1);
  for (const int cell : group) {
    if (cells[cell] == 0) continue;
    if (holder[cells[cell]] >= 0) return {holder[cells[cell]], cell};
    holder[cells[cell]] = static_cast<std::int16_t>(cell);
  }
  return {};
}

std::optional<Breach> find_stray(int side, CellSpan cells) {
  for (int cell = 0; cell < side * side; ++cell) {
    if (cells[cell] <= side) continue;
    return Breach{fmt::format("{} is {}, but there are only {} digits", cell_name(cell, side),
                              cells[cell], side),
                  {cell}};
  }
  return std::nullopt;
}

std::optional<Breach> find_repeat(const Rules& rules, CellSpan cells, const Notation& notation) {
  const int side = rules.shape.side;
  const auto breach = [&](const std::vector<int>& twins, const std::string& where) {
    return Breach{fmt::format("{} and {} are both {} in {}", cell_name(twins[0], side),
                              cell_name(twins[1], side), notation.spell(cells[twins[0]]), where),
                  twins};
  };
  const auto search = [&](const std::vector<Unit>& units) -> std::optional<Breach> {
    for (const Unit& unit : units) {
      const std::vector<int> twins = twins_in(unit.cells, cells);
      if (!twins.empty()) return breach(twins, unit.name);
    }
    for (const Clue& clue : expanded_clues(rules)) {
      if (!clue.constraint->is_distinct) continue;
      const std::vector<int> twins = twins_in(clue.cells, cells);
      if (!twins.empty()) return breach(twins, name_of(clue, side));
    }
    return std::nullopt;
  };
  static const std::vector<Unit> classic_units = units_of(Rules{});
  return rules.is_classic() ? search(classic_units) : search(units_of(rules));
}

}  // namespace

bool has_clash(const Grid& grid) {
  std::uint64_t counts = 0;
  std::array<std::uint64_t, kSide> columns{};
  for (int band = 0; band < 3; ++band) {
    std::array<std::uint64_t, 3> boxes{};
    for (int row = 3 * band; row < 3 * band + 3; ++row) {
      std::uint64_t in_row = 0;
      for (int column = 0; column < kSide; ++column) {
        const std::uint64_t counter = kCounterOf[grid[row * kSide + column]];
        in_row += counter;
        columns[column] += counter;
        boxes[column / 3] += counter;
      }
      counts |= in_row;
    }
    counts |= boxes[0] | boxes[1] | boxes[2];
  }
  for (const std::uint64_t in_column : columns) counts |= in_column;
  return (counts & kMoreThanOnce) != 0;
}

std::optional<std::string> describe_conflict(const Puzzle& puzzle, const Notation& notation) {
  std::optional<Breach> breach = find_stray(puzzle.rules.shape.side, puzzle.givens);
  if (!breach) breach = find_repeat(puzzle.rules, puzzle.givens, notation);
  if (!breach) return std::nullopt;
  return std::move(breach->description);
}

std::optional<Breach> find_breach(const Rules& rules, CellSpan cells, const Notation& notation) {
  const Shape& shape = rules.shape;
  if (auto stray = find_stray(shape.side, cells)) return stray;
  if (auto repeat = find_repeat(rules, cells, notation)) return repeat;
  for (const Clue& clue : expanded_clues(rules)) {
    if (may_hold(clue, shape.side, cells)) continue;
    return Breach{describe_fault(clue, shape.side, cells), clue.cells};
  }
  return std::nullopt;
}

}  // namespace bitdoku::engine
