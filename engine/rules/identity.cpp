#include "rules/identity.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "rules/catalog.hpp"

namespace bitdoku::engine {
namespace {

using Numbers = std::vector<int>;

void append_list(const auto& list, Numbers& out) {
  out.push_back(static_cast<int>(list.size()));
  out.insert(out.end(), list.begin(), list.end());
}

int sum_of(const Clue& cage) { return cage.values.empty() ? 0 : cage.values.front(); }
bool is_row(const Clue& line) { return line.cells[1] == line.cells[0] + 1; }
int index_of(const Clue& line, int side) { return line.cells[0] / (is_row(line) ? side : 1); }

Numbers numbers_of(const Clue& clue) {
  Numbers numbers;
  append_list(clue.constraint->key, numbers);
  append_list(clue.cells, numbers);
  append_list(clue.values, numbers);
  return numbers;
}

}  // namespace

std::vector<int> identity_of(const Rules& rules) {
  std::vector<std::pair<Numbers, int>> cages;
  std::vector<std::pair<int, int>> sandwiches;
  std::vector<Numbers> others;
  for (Clue clue : rules.clues) {
    if (clue.constraint->is_distinct) std::ranges::sort(clue.cells);
    if (clue.constraint == &kCage) {
      cages.emplace_back(clue.cells, sum_of(clue));
    } else if (clue.constraint == &kSandwich) {
      sandwiches.emplace_back(2 * index_of(clue, rules.shape.side) + is_row(clue), sum_of(clue));
    } else {
      others.push_back(numbers_of(clue));
    }
  }
  std::ranges::sort(cages);
  std::ranges::sort(sandwiches);
  std::ranges::sort(others);

  Numbers out = {static_cast<int>(others.size()) << 2 | rules.main_diagonal << 1 |
                 static_cast<int>(rules.anti_diagonal)};
  out.push_back(static_cast<int>(cages.size()));
  for (const auto& [cells, sum] : cages) {
    out.push_back(sum);
    append_list(cells, out);
  }
  out.push_back(static_cast<int>(sandwiches.size()));
  for (const auto& [line, sum] : sandwiches) out.insert(out.end(), {line, sum});
  for (const Numbers& other : others) append_list(other, out);
  return out;
}

std::uint64_t mix_clues(std::uint64_t hash, const Rules& rules) {
  const auto mix = [&](auto... numbers) { ((hash = Random::mix(hash + numbers)), ...); };
  for (const Clue& line : clues_of(kSandwich, rules)) {
    mix(is_row(line), index_of(line, rules.shape.side), sum_of(line));
  }
  for (const Clue& clue : rules.clues) {
    if (clue.constraint == &kCage) {
      for (const int cell : clue.cells) mix(cell, sum_of(clue));
    } else if (clue.constraint != &kSandwich) {
      for (const int number : numbers_of(clue)) mix(number);
    }
  }
  return hash;
}

}  // namespace bitdoku::engine
