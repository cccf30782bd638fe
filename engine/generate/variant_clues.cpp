#include "generate/variant_clues.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>

#include "rules/catalog.hpp"
#include "rules/digits.hpp"

namespace bitdoku::engine {
namespace {

constexpr int kNoPart = -1;

// For each cell, the number of the region or cage that it lies in.
using Parts = std::vector<int>;

// The sizes that cages grow to, if they have room.
constexpr std::array kCageSizes = {2, 2, 2, 3, 3, 3, 3, 4, 4, 5};

constexpr int kSwapsTriedForEachCell = 24;
constexpr int kShortestThermometer = 3;
constexpr int kLongestThermometer = 6;
constexpr int kPercentOnThermometers = 45;

template <class Visit>
void for_each_neighbour(int cell, int side, Visit visit) {
  if (cell >= side) visit(cell - side);
  if (cell % side > 0) visit(cell - 1);
  if (cell % side < side - 1) visit(cell + 1);
  if (cell < side * (side - 1)) visit(cell + side);
}

int draw_from(const std::vector<int>& items, Random& random) {
  return items[random.below(items.size())];
}

std::vector<int> shuffled_cells(int side, Random& random) {
  std::vector<int> cells(side * side);
  std::iota(cells.begin(), cells.end(), 0);
  random.shuffle(cells);
  return cells;
}

// The cells of its part that can be reached from `start` within that part.
std::vector<int> piece_at(int start, const Parts& parts, int side) {
  std::vector<int> piece = {start};
  for (std::size_t done = 0; done < piece.size(); ++done) {
    for_each_neighbour(piece[done], side, [&](int next) {
      if (parts[next] == parts[start] && std::ranges::count(piece, next) == 0) {
        piece.push_back(next);
      }
    });
  }
  return piece;
}

// A clue for each connected piece, in reading order.
std::vector<Clue> clues_from(const Constraint& constraint, const Parts& parts, int side) {
  std::vector<Clue> clues;
  std::vector<bool> is_done(parts.size());
  for (int cell = 0; cell < side * side; ++cell) {
    if (is_done[cell]) continue;
    Clue& clue = clues.emplace_back(Clue{&constraint, piece_at(cell, parts, side)});
    std::ranges::sort(clue.cells);
    for (const int member : clue.cells) is_done[member] = true;
  }
  return clues;
}

std::vector<Clue> cages_from(const Parts& parts, int side, const Cells& solution) {
  std::vector<Clue> cages = clues_from(kCage, parts, side);
  for (Clue& cage : cages) {
    cage.values = {0};
    for (const int cell : cage.cells) cage.values[0] += solution[cell];
  }
  return cages;
}

// Each cage is numbered by the cell that it started from.
void grow_cage(int start, int side, const Cells& solution, Parts& parts, Random& random) {
  const int size = std::min(kCageSizes[random.below(kCageSizes.size())], side - 1);
  std::vector<int> rim = {start};
  DigitSet digits = 0;
  for (int count = 0; count < size && !rim.empty(); ++count) {
    const int cell = draw_from(rim, random);
    parts[cell] = start;
    digits |= only(solution[cell]);
    for_each_neighbour(cell, side, [&](int next) { rim.push_back(next); });
    std::erase_if(rim, [&](int next) {
      return parts[next] != kNoPart || (digits & only(solution[next])) != 0;
    });
  }
}

// A cage of one cell gives its digit away, so it joins the smallest neighbour that can take it.
void join_neighbour(int cell, int side, const Cells& solution, Parts& parts) {
  int smallest = std::min(kCageSizes.back(), side - 1);
  for_each_neighbour(cell, side, [&](int next) {
    const std::vector<int> cage = piece_at(next, parts, side);
    const auto repeats = [&](int other) { return solution[other] == solution[cell]; };
    if (std::ssize(cage) >= smallest || std::ranges::any_of(cage, repeats)) return;
    smallest = static_cast<int>(cage.size());
    parts[cell] = parts[next];
  });
}

// Climbs by small steps, which leave room for more.
std::vector<int> climb_from(int bulb, int side, const Cells& solution,
                            const std::vector<bool>& is_taken, Random& random) {
  const std::size_t longest =
      kShortestThermometer + random.below(kLongestThermometer - kShortestThermometer + 1);
  std::vector<int> path = {bulb};
  while (path.size() < longest) {
    int lowest = kNoPart;
    for_each_neighbour(path.back(), side, [&](int next) {
      if (is_taken[next] || solution[next] <= solution[path.back()]) return;
      if (lowest == kNoPart || solution[next] < solution[lowest]) lowest = next;
    });
    if (lowest == kNoPart) break;
    path.push_back(lowest);
  }
  return path;
}

}  // namespace

// Two regions trade their cells of one digit, if both stay in one piece. So the grid solves every
// layout on the way, whereas a layout drawn first may have no solution, and be hard to refute.
std::vector<Clue> draw_regions(const Shape& shape, const Cells& solution, Random& random) {
  const int side = shape.side;
  Parts parts(shape.cells());
  std::vector<int> cell_with(shape.cells());  // [side * region + digit - 1]
  const auto holder = [&](int region, int cell) -> int& {
    return cell_with[side * region + solution[cell] - 1];
  };
  for (int cell = 0; cell < shape.cells(); ++cell) {
    parts[cell] = cell / side / shape.box_rows * shape.box_rows + cell % side / shape.box_columns;
    holder(parts[cell], cell) = cell;
  }
  const auto is_whole = [&](int cell) { return std::ssize(piece_at(cell, parts, side)) == side; };
  std::vector<int> others;
  for (int tried = 0; tried < kSwapsTriedForEachCell * shape.cells(); ++tried) {
    const int cell = static_cast<int>(random.below(shape.cells()));
    others.clear();
    for_each_neighbour(cell, side, [&](int next) {
      if (parts[next] != parts[cell]) others.push_back(parts[next]);
    });
    if (others.empty()) continue;
    const int twin = holder(draw_from(others, random), cell);
    std::swap(parts[cell], parts[twin]);
    if (!is_whole(twin) || !is_whole(cell)) std::swap(parts[cell], parts[twin]);
    holder(parts[cell], cell) = cell;
    holder(parts[twin], twin) = twin;
  }
  return clues_from(kRegion, parts, side);
}

std::vector<Clue> draw_cages(int side, const Cells& solution, Random& random) {
  Parts parts(solution.size(), kNoPart);
  const std::vector<int> cells = shuffled_cells(side, random);
  for (const int cell : cells) {
    if (parts[cell] == kNoPart) grow_cage(cell, side, solution, parts, random);
  }
  for (const int cell : cells) {
    if (piece_at(cell, parts, side).size() == 1) join_neighbour(cell, side, solution, parts);
  }
  return cages_from(parts, side, solution);
}

void turn_givens_into_cages(Puzzle& puzzle, const Cells& solution) {
  Parts parts(solution.size());
  for (const Clue& cage : puzzle.rules.clues) {
    for (const int cell : cage.cells) {
      parts[cell] = puzzle.givens[cell] == 0 ? cage.cells.front() : ~cell;
    }
  }
  puzzle.rules.clues = cages_from(parts, puzzle.rules.shape.side, solution);
  std::ranges::fill(puzzle.givens, 0);
}

std::vector<Clue> draw_thermometers(int side, const Cells& solution, Random& random) {
  std::vector<Clue> thermometers;
  std::vector<bool> is_taken(solution.size());
  int covered = 0;
  for (const int bulb : shuffled_cells(side, random)) {
    if (is_taken[bulb] || 100 * covered >= kPercentOnThermometers * side * side) continue;
    const std::vector<int> path = climb_from(bulb, side, solution, is_taken, random);
    if (path.size() < kShortestThermometer) continue;
    for (const int cell : path) is_taken[cell] = true;
    covered += static_cast<int>(path.size());
    thermometers.push_back({&kThermometer, path});
  }
  return thermometers;
}

std::vector<Clue> sandwiches_of(int side, const Cells& solution) {
  std::vector<Clue> sandwiches;
  for (int line = 0; line < 2 * side; ++line) {
    Clue& sandwich = sandwiches.emplace_back(Clue{&kSandwich, {}, {0}});
    bool is_inside = false;
    for (int place = 0; place < side; ++place) {
      const int cell = line < side ? line * side + place : place * side + line - side;
      sandwich.cells.push_back(cell);
      if (solution[cell] == 1 || solution[cell] == side) {
        is_inside = !is_inside;
      } else if (is_inside) {
        sandwich.values[0] += solution[cell];
      }
    }
  }
  return sandwiches;
}

std::vector<Clue> draw_dots(int side, const Cells& solution, Random& random) {
  std::vector<Clue> dots;
  for (int cell = 0; cell < side * side; ++cell) {
    for_each_neighbour(cell, side, [&](int next) {
      if (next < cell) return;
      const auto [low, high] = std::minmax(solution[cell], solution[next]);
      if (high == 2 * low && (low > 1 || random.below(2) == 0)) {
        dots.push_back({&kBlackDot, {cell, next}, {2}});
      } else if (high == low + 1) {
        dots.push_back({&kWhiteDot, {cell, next}, {1}});
      }
    });
  }
  return dots;
}

}  // namespace bitdoku::engine
