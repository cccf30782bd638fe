#include "census/puzzles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/error.hpp"
#include "core/random.hpp"
#include "rules/digits.hpp"
#include "solvers/conflict.hpp"
#include "solvers/solver.hpp"

namespace bitdoku::engine {
namespace {

constexpr double kNormalQuantile = 1.959964;  // 2.5% lies above it
constexpr std::uint64_t kSamplesAtOnce = 2048;

void require_solution(const Shape& shape, const Cells& solution) {
  if (const auto blank = std::ranges::find(solution, 0); blank != solution.end()) {
    throw Error(fmt::format("the grid must be a full solution, but {} is blank",
                            cell_name(static_cast<int>(blank - solution.begin()), shape.side)));
  }
  if (const auto breach = find_breach({shape}, solution, {""})) {
    throw Error("the grid is not a solution: " + breach->description);
  }
}

std::vector<Cells> all_grids(const Shape& shape) {
  if (!can_count_puzzles(shape)) {
    throw Error(
        fmt::format("counting the puzzles of all {0}x{0} grids is out of reach; name one "
                    "grid for an estimate",
                    shape.side));
  }
  const Puzzle empty{{shape}, Cells(shape.cells())};
  const Puzzle* const puzzles[] = {&empty};
  std::vector<Cells> grids;
  Outcome outcome{};
  Solver({}).enumerate(puzzles, {.limit = kNoLimit}, {&outcome, 1}, [&](std::size_t, auto grid) {
    grids.emplace_back(grid.begin(), grid.end());
  });
  return grids;
}

// A set of givens is ambiguous if another grid agrees with the solution on all of it.
void add_puzzles(const Cells& solution, const std::vector<Cells>& grids,
                 std::vector<PuzzleCount>& counts) {
  const std::size_t sets = std::size_t{1} << solution.size();
  std::vector<std::uint8_t> is_ambiguous(sets);
  for (const Cells& other : grids) {
    std::size_t agreed = 0;
    for (std::size_t cell = 0; cell < solution.size(); ++cell) {
      agreed |= std::size_t{other[cell] == solution[cell]} << cell;
    }
    is_ambiguous[agreed] = other != solution;
  }
  for (std::size_t set = sets; set-- > 0;) {
    if (is_ambiguous[set] == 0) continue;
    for (const int given : Digits(set)) is_ambiguous[set ^ only(given)] = 1;
  }
  for (std::size_t set = 0; set < sets; ++set) {
    if (is_ambiguous[set] != 0) continue;
    std::size_t untested = set;
    while (untested != 0 && is_ambiguous[set ^ only(lowest(untested))] != 0)
      untested &= untested - 1;
    ++counts[size_of(set)].puzzles;
    counts[size_of(set)].minimal += untested == 0;
  }
}

// The search for the shortest start of a random order of the cells that determines the solution.
struct Sample {
  std::vector<int> order;
  int too_few = -1;
  int enough = 0;
  Puzzle puzzle;

  int middle() const { return (too_few + enough) / 2; }
};

void bisect(std::vector<Sample>& samples, const Cells& solution, Solver& solver) {
  for (;;) {
    std::vector<Sample*> open;
    std::vector<const Puzzle*> puzzles;
    for (Sample& sample : samples) {
      if (sample.too_few + 1 == sample.enough) continue;
      sample.puzzle.givens.assign(solution.size(), 0);
      for (const int cell : std::span(sample.order).first(sample.middle())) {
        sample.puzzle.givens[cell] = solution[cell];
      }
      open.push_back(&sample);
      puzzles.push_back(&sample.puzzle);
    }
    if (open.empty()) return;
    std::vector<Outcome> outcomes(open.size());
    solver.solve(puzzles, {2, Wanted::kCountOnly}, outcomes, {});
    for (std::size_t index = 0; index < open.size(); ++index) {
      Sample& sample = *open[index];
      (outcomes[index].count == 1 ? sample.enough : sample.too_few) = sample.middle();
    }
  }
}

// How many samples needed each number of givens.
std::vector<std::uint64_t> sample_thresholds(const Shape& shape, const Cells& solution,
                                             std::uint64_t count, std::uint64_t seed) {
  std::vector<std::uint64_t> needing(shape.cells() + 1);
  Solver solver({});
  Random random(seed);
  Sample fresh{
      .order = std::vector<int>(solution.size()), .enough = shape.cells(), .puzzle = {{shape}}};
  std::iota(fresh.order.begin(), fresh.order.end(), 0);
  for (std::vector<Sample> samples; count > 0; count -= samples.size()) {
    samples.assign(std::min(count, kSamplesAtOnce), fresh);
    for (Sample& sample : samples) random.shuffle(sample.order);
    bisect(samples, solution, solver);
    for (const Sample& sample : samples) ++needing[sample.enough];
  }
  return needing;
}

// Wilson's score interval, which stays honest when no sample or every sample is a hit.
Estimate share_of(double whole, double hits, double samples) {
  const double z2 = kNormalQuantile * kNormalQuantile;
  const double centre = (hits + z2 / 2) / (samples + z2);
  const double radius =
      kNormalQuantile / (samples + z2) * std::sqrt(hits * (samples - hits) / samples + z2 / 4);
  return {whole * (hits / samples), hits == 0 ? 0 : whole * (centre - radius),
          hits == samples ? whole : whole * (centre + radius)};
}

}  // namespace

PuzzleCount total_of(const std::vector<PuzzleCount>& counts) {
  PuzzleCount total;
  for (const PuzzleCount& count : counts) {
    total.puzzles += count.puzzles;
    total.minimal += count.minimal;
  }
  return total;
}

std::vector<PuzzleCount> count_puzzles(const Shape& shape, const Cells& solution) {
  require_solution(shape, solution);
  std::vector<PuzzleCount> counts(shape.cells() + 1);
  add_puzzles(solution, all_grids(shape), counts);
  return counts;
}

std::vector<PuzzleCount> count_puzzles_of_all_grids(const Shape& shape) {
  const std::vector<Cells> grids = all_grids(shape);
  std::vector<PuzzleCount> counts(shape.cells() + 1);
  for (const Cells& solution : grids) add_puzzles(solution, grids, counts);
  return counts;
}

PuzzleEstimates estimate_puzzles(const Shape& shape, const Cells& solution, std::uint64_t samples,
                                 std::uint64_t seed) {
  if (shape.side > kSide) throw Error("estimating puzzles is out of reach above side 9");
  require_solution(shape, solution);
  const int cells = shape.cells();
  const std::vector<std::uint64_t> needing = sample_thresholds(shape, solution, samples, seed);
  const auto n = static_cast<double>(samples);

  PuzzleEstimates estimates;
  double hits = 0;
  double sets = 1;  // of this many givens
  double sets_left =
      std::ldexp(1, cells);  // of this many or more: a sample's own estimate of the total
  double mean_square = 0;
  for (int givens = 0; givens <= cells; ++givens) {
    const auto new_hits = static_cast<double>(needing[givens]);
    hits += new_hits;
    estimates.by_givens.push_back(share_of(sets, hits, n));
    estimates.total.value += estimates.by_givens.back().value;
    mean_square += new_hits / n * sets_left * sets_left;
    sets_left -= sets;
    sets = sets * (cells - givens) / (givens + 1);
  }
  const double mean = estimates.total.value;
  const double radius =
      kNormalQuantile * std::sqrt(std::max(0.0, mean_square - mean * mean) / (n - 1));
  estimates.total = {mean, std::max(0.0, mean - radius), mean + radius};
  return estimates;
}

}  // namespace bitdoku::engine
