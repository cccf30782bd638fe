#include "random_puzzles.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "rules/catalog.hpp"
#include "rules/outside_clues.hpp"

namespace bitdoku::test {
namespace {

// Shuffles groups of `size` lines, and the lines within each.
std::vector<int> shuffled_lines(int side, int size, Random& random) {
  std::vector<int> groups(side / size);
  std::vector<int> members(size);
  std::iota(groups.begin(), groups.end(), 0);
  std::iota(members.begin(), members.end(), 0);
  random.shuffle(groups);
  std::vector<int> lines;
  for (const int group : groups) {
    random.shuffle(members);
    for (const int member : members) lines.push_back(group * size + member);
  }
  return lines;
}

int sandwich_sum(const Cells& solution, std::vector<int> line) {
  const int side = static_cast<int>(line.size());
  for (int& place : line) place = solution[place];
  const auto low = std::find(line.begin(), line.end(), 1);
  const auto high = std::find(line.begin(), line.end(), side);
  return std::accumulate(std::min(low, high) + 1, std::max(low, high), 0);
}

bool all_differ(const std::vector<int>& cells, const Cells& solution) {
  std::set<int> digits;
  for (const int cell : cells) digits.insert(solution[cell]);
  return digits.size() == cells.size();
}

}  // namespace

Cells shuffled_solution(const Shape& shape, Random& random) {
  const int side = shape.side;
  const int height = shape.has_boxes() ? shape.box_rows : 1;
  const std::vector<int> rows = shuffled_lines(side, height, random);
  const std::vector<int> columns = shuffled_lines(side, side / height, random);
  const std::vector<int> digits = shuffled_lines(side, side, random);
  Cells solution;
  for (const int row : rows) {
    for (const int column : columns) {
      const int shift = row % height * (side / height) + row / height;
      solution.push_back(static_cast<std::uint8_t>(digits[(shift + column) % side] + 1));
    }
  }
  return solution;
}

Cells some_of(const Cells& solution, int percent, Random& random) {
  Cells givens = solution;
  for (std::uint8_t& digit : givens) {
    if (static_cast<int>(random.below(100)) >= percent) digit = 0;
  }
  return givens;
}

std::vector<Clue> cages_for(const Cells& solution, int side, int largest, Random& random) {
  std::vector<Clue> cages;
  std::vector<bool> is_caged(solution.size());
  for (int start = 0; start < side * side; ++start) {
    if (is_caged[start]) continue;
    Clue& cage = cages.emplace_back(test::cage({start}, solution[start]));
    for (int attempt = 1; attempt < largest; ++attempt) {
      const int from = cage.cells[random.below(cage.cells.size())];
      const int cell = from + (random.below(2) == 0 && (from + 1) % side != 0 ? 1 : side);
      if (cell >= side * side || is_caged[cell]) continue;
      cage.cells.push_back(cell);
      if (!all_differ(cage.cells, solution)) {
        cage.cells.pop_back();
        continue;
      }
      is_caged[cell] = true;
      cage.values[0] += solution[cell];
    }
  }
  return cages;
}

Clue cage(std::vector<int> cells, int sum) {
  return {&engine::kCage, std::move(cells), sum == 0 ? std::vector<int>() : std::vector{sum}};
}

Clue sandwich(bool is_row, int index, int sum, int side) {
  const auto line = is_row ? engine::row_cells : engine::column_cells;
  return {&engine::kSandwich, line(index, side), {sum}};
}

std::vector<Clue> sandwiches_for(const Cells& solution, int side) {
  std::vector<Clue> sandwiches;
  for (const bool is_row : {true, false}) {
    for (int index = 0; index < side; ++index) {
      Clue& clue = sandwiches.emplace_back(sandwich(is_row, index, 0, side));
      clue.values = {sandwich_sum(solution, clue.cells)};
    }
  }
  return sandwiches;
}

bool solves(const Puzzle& puzzle, const Cells& solution) {
  const Rules& rules = puzzle.rules;
  if (solution.size() != puzzle.givens.size()) return false;
  for (int cell = 0; cell < rules.shape.cells(); ++cell) {
    if (solution[cell] == 0 || (puzzle.allowed(cell) >> (solution[cell] - 1) & 1) == 0)
      return false;
  }
  for (const Unit& unit : units_of(rules)) {
    if (!all_differ(unit.cells, solution)) return false;
  }
  return std::ranges::all_of(rules.clues, [&](const Clue& clue) {
    if (clue.constraint == &engine::kSandwich) {
      return sandwich_sum(solution, clue.cells) == clue.values[0];
    }
    int sum = 0;
    for (const int cell : clue.cells) sum += solution[cell];
    return all_differ(clue.cells, solution) && (clue.values.empty() || sum == clue.values[0]);
  });
}

}  // namespace bitdoku::test
