#include "vicinity/completer.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/interruption.hpp"
#include "vicinity/rectangles.hpp"

namespace bitdoku::engine {
namespace {

// Ways to try in one call of the kernel. In a larger round more are tried that the round itself
// would have dismissed; in a smaller one more lanes are idle.
constexpr std::size_t kGoodRound = 4096;

// Coprime to PackedClue::kBits, and near its golden section, so that its multiples spread evenly.
constexpr unsigned kScatterStep = 293;

// For each clue, those in later cells that do not clash with it.
const std::vector<ClueSet>& followers() {
  static const std::vector<ClueSet> sets = [] {
    std::vector<ClueSet> sets(PackedClue::kBits);
    for (int cell = 0; cell < kCells; ++cell) {
      for (int digit = 1; digit <= kSide; ++digit) {
        Grid grid{};
        grid[cell] = digit;
        sets[PackedClue(cell, digit).bit()] =
            ClueSet::allowed_by(grid, only_cell(kCells) - only_cell(cell));
      }
    }
    return sets;
  }();
  return sets;
}

}  // namespace

std::size_t Completer::good_batch(const Move& move) {
  if (move.on == 0) return 4096;
  return move.on == 1 || move.same_pattern ? 2048 : 8;
}

std::vector<Find> Completer::complete(std::span<const Stem> stems, const Move& move) {
  if (move.on == 0) return keep_unique(stems);
  move.off > 1 && move.on == 1 ? start_from_parents(stems) : start_single_rows(stems);
  try_rows();
  if (move.completed() == 2) {
    start_pair_rows();
    try_rows();
  }

  const auto rank = [](const Way& way) {
    return std::tuple(way.stem, way.first.bit(), way.last.bit());
  };
  std::sort(successes_.begin(), successes_.end(),
            [&](const Success& a, const Success& b) { return rank(a.way) < rank(b.way); });
  std::vector<Find> finds;
  finds.reserve(successes_.size());
  for (const auto& [way, solution] : successes_) {
    spell(way, finds.emplace_back(Find{.solution = solution}).puzzle);
  }
  return finds;
}

std::vector<Find> Completer::keep_unique(std::span<const Stem> stems) {
  puzzles_.clear();
  for (const Stem& stem : stems) puzzles_.push_back(stem.puzzle);
  solve_puzzles();
  std::vector<Find> finds;
  for (std::size_t index = 0; index < puzzles_.size(); ++index) {
    if (outcomes_[index].count == 1) finds.push_back({puzzles_[index], solutions_[index]});
  }
  return finds;
}

// For each stem, the clues that leave it several solutions.
std::vector<ClueSet> Completer::find_loose_clues(std::span<const Stem> stems) {
  start_single_rows(stems);
  try_rows();
  for (const auto& [way, solution] : successes_) viable_[way.stem].remove(way.last);
  return viable_;
}

// A stem's parents are its seed with only one of the givens gone. A clue that leaves a parent
// several solutions leaves the stem those too, and there are far fewer parents than stems.
void Completer::start_from_parents(std::span<const Stem> stems) {
  std::vector<Stem> parents;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> descents;  // parent, stem
  std::array<int, kCells> parent_without{};
  for (std::uint32_t index = 0; index < stems.size(); ++index) {
    const Stem& stem = stems[index];
    if (index == 0 || stem.seed != stems[index - 1].seed) parent_without.fill(-1);
    for_each_bit(stem.cells, [&](int cell) {
      if (stem.seed[cell] == 0) return;
      if (parent_without[cell] < 0) {
        parent_without[cell] = static_cast<int>(parents.size());
        parents.push_back({.cells = only_cell(kCells) - 1, .puzzle = stem.seed});
        parents.back().puzzle[cell] = 0;
      }
      descents.emplace_back(parent_without[cell], index);
    });
  }
  const std::vector<ClueSet> loose = find_loose_clues(parents);
  start_single_rows(stems);
  for (const auto& [parent, stem] : descents) rows_[stem].last_clues.remove(loose[parent]);
}

void Completer::start_single_rows(std::span<const Stem> stems) {
  stems_ = stems;
  viable_.clear();
  rows_.clear();
  successes_.clear();
  for (std::uint32_t stem = 0; stem < stems_.size(); ++stem) {
    viable_.push_back(ClueSet::allowed_by(stems_[stem].puzzle, stems_[stem].cells));
    rows_.push_back({viable_.back(), stem, kNoClue});
  }
}

// After the single clues have been tried: one that leaves no solution is in no pair.
void Completer::start_pair_rows() {
  rows_.clear();
  successes_.clear();
  row_of_.resize(stems_.size() * PackedClue::kBits);
  const std::vector<ClueSet>& followers_of = followers();
  for (std::uint32_t stem = 0; stem < stems_.size(); ++stem) {
    viable_[stem].for_each([&](PackedClue first) {
      row_of_[stem * PackedClue::kBits + first.bit()] = rows_.size();
      rows_.push_back({viable_[stem], stem, first});
      rows_.back().last_clues.keep_only(followers_of[first.bit()]);
    });
  }
}

void Completer::try_rows() {
  open_rows_.resize(rows_.size());
  std::iota(open_rows_.begin(), open_rows_.end(), 0);
  while (true) {
    Interruption::throw_if_requested();
    std::erase_if(open_rows_, [&](std::uint32_t row) { return rows_[row].last_clues.is_empty(); });
    if (open_rows_.empty()) return;
    choose_ways(kGoodRound / open_rows_.size() + 1);
    try_ways();
  }
}

// From all over the grid, so that their solutions differ.
void Completer::choose_ways(std::size_t from_each_row) {
  ways_.clear();
  for (const std::uint32_t index : open_rows_) {
    Row& row = rows_[index];
    for (std::size_t taken = 0; taken < from_each_row; ++taken) {
      scatter_ = (scatter_ + kScatterStep) % PackedClue::kBits;
      const std::optional<PackedClue> last = row.last_clues.take(scatter_);
      if (!last) break;
      ways_.push_back({row.stem, row.first, *last});
    }
  }
}

void Completer::try_ways() {
  puzzles_.resize(ways_.size());
  for (std::size_t index = 0; index < ways_.size(); ++index) spell(ways_[index], puzzles_[index]);
  solve_puzzles();
  for (std::size_t index = 0; index < ways_.size(); ++index) {
    const Way& way = ways_[index];
    if (outcomes_[index].count == 2) {
      dismiss(way, solutions_[index]);
    } else if (outcomes_[index].count == 1) {
      successes_.push_back({way, solutions_[index]});
    } else if (!way.is_pair()) {
      viable_[way.stem].remove(way.last);
    }
  }
}

void Completer::dismiss(const Way& way, const Grid& solution) {
  const CellSet rectangle = find_free_rectangle(stems_[way.stem].puzzle, solution);
  if (rectangle == 0) return;
  ClueSet shared = ClueSet::of(solution);
  for_each_bit(rectangle, [&](int cell) { shared.remove(PackedClue(cell, solution[cell])); });
  if (!way.is_pair()) return rows_[way.stem].last_clues.remove(shared);

  shared.keep_only(viable_[way.stem]);
  const std::uint32_t* row_of = &row_of_[way.stem * std::size_t{PackedClue::kBits}];
  shared.for_each([&](PackedClue first) { rows_[row_of[first.bit()]].last_clues.remove(shared); });
}

void Completer::spell(const Way& way, Grid& puzzle) const {
  puzzle = stems_[way.stem].puzzle;
  if (way.is_pair()) puzzle[way.first.cell()] = way.first.digit();
  puzzle[way.last.cell()] = way.last.digit();
}

void Completer::solve_puzzles() {
  outcomes_.resize(puzzles_.size());
  solutions_.resize(puzzles_.size());
  kernel_->solve(puzzles_, {.limit = 2, .wanted = Wanted::kAnySolution}, outcomes_, solutions_);
}

}  // namespace bitdoku::engine
