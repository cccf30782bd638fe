#include "generate/variant_generator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <utility>

#include "core/error.hpp"
#include "generate/variant_clues.hpp"

namespace bitdoku::engine {
namespace {

constexpr int kSmallestSide = 4;
constexpr int kMostCells = GridDrawer::kWidestSide * GridDrawer::kWidestSide;

constexpr int kMostSingleCages = 2;

// So many attempts are under way at a time: enough to fill the lanes, and still in the cache.
constexpr std::size_t kAttemptsAtOnce = 512;

// Digits that no given names can be swapped, unless the clues tell them apart.
bool needs_givens(Variant variant) { return variant <= Variant::kJigsaw; }

// The last givens to go cost the most, and in a large variant they can take hours.
int default_fewest_clues(const VariantRequest& request) {
  const int side = request.shape.side;
  int percent = 0;
  if (!needs_givens(request.variant)) {
    if (side > 9) percent = 3 * side - 16;
  } else if (request.variant != Variant::kClassic && side > 12) {
    percent = 36;
  }
  return request.shape.cells() * percent / 100;
}

std::uint64_t default_patience(const VariantRequest& request) {
  const bool is_cheap = request.shape.side <= 9 && request.variant <= Variant::kDiagonal;
  return is_cheap ? 100'000 : 1000;
}

bool has_pattern_with(const VariantRequest& request, Range clues) {
  std::bitset<kMostCells + 1> counts = 1;
  for (const Orbit& orbit : orbits_of(request.symmetry, request.shape.side)) {
    counts |= counts << orbit.size();
  }
  for (int count = clues.min; count <= clues.max; ++count) {
    if (counts[count]) return true;
  }
  return false;
}

Rules shared_rules_of(const VariantRequest& request) {
  request.check();
  const bool has_diagonals = request.variant == Variant::kDiagonal;
  return {request.shape, has_diagonals, has_diagonals};
}

std::vector<Clue> draw_clues(const VariantRequest& request, const Cells& solution, Random& random) {
  const int side = request.shape.side;
  switch (request.variant) {
    case Variant::kJigsaw: return draw_regions(request.shape, solution, random);
    case Variant::kKiller: return draw_cages(side, solution, random);
    case Variant::kSandwich: return sandwiches_of(side, solution);
    case Variant::kThermo: return draw_thermometers(side, solution, random);
    case Variant::kKropki: return draw_dots(side, solution, random);
    default: return {};
  }
}

}  // namespace

void VariantRequest::check() const {
  const int side = shape.side;
  if (std::min(shape.box_rows, shape.box_columns) < 2 || side > GridDrawer::kWidestSide) {
    throw Error(fmt::format("puzzles are made from {0}x{0} to {1}x{1}, with boxes of 2x2 or more",
                            kSmallestSide, GridDrawer::kWidestSide));
  }
  if (patience == 0U) throw Error("the number of attempts must be at least 1");
  if (!clues) return;
  if (clues->min > clues->max) {
    throw Error(
        fmt::format("the range of clues runs backwards, from {} to {}", clues->min, clues->max));
  }
  if (clues->min < 0 || clues->max > shape.cells()) {
    throw Error(fmt::format("clues run from 0 to {}", shape.cells()));
  }
  if (needs_givens(variant) && clues->max < side - 1) {
    throw Error(fmt::format("no such puzzle with under {} clues has a unique solution", side - 1));
  }
  if (!has_pattern_with(*this, *clues)) {
    throw Error(fmt::format("no pattern with {} symmetry has from {} to {} clues",
                            name_of(symmetry), clues->min, clues->max));
  }
}

VariantGenerator::VariantGenerator(const VariantRequest& request, const SolverChoice& choice)
    : request_(request),
      shared_rules_(shared_rules_of(request)),
      drawer_(shared_rules_),
      orbits_(orbits_of(request.symmetry, request.shape.side)),
      solver_(choice) {}

// A full grid with the variant's clues, and the order in which its givens will go.
Reduction VariantGenerator::start(std::uint64_t number, std::uint64_t attempt) const {
  Random random(Random(request_.seed, number).next(), attempt);
  Cells solution = drawer_.draw(random);
  Puzzle puzzle{shared_rules_, solution};
  puzzle.rules.clues = draw_clues(request_, solution, random);
  if (request_.variant == Variant::kJigsaw) puzzle.rules.shape = Shape::latin(request_.shape.side);

  Reduction::Plan plan{.fewest = default_fewest_clues(request_)};
  if (const std::optional<Range>& clues = request_.clues) {
    plan.fewest = clues->min + static_cast<int>(random.below(clues->max - clues->min + 1));
    plan.most = clues->max;
  }
  Reduction reduction(std::move(puzzle), std::move(solution), plan);
  reduction.shuffle(orbits_, random);
  return reduction;
}

bool VariantGenerator::meets_request(Reduction& reduction) {
  Puzzle& puzzle = reduction.puzzle();
  if (request_.clues) return request_.clues->holds(reduction.given_count());
  if (request_.variant != Variant::kKiller || default_fewest_clues(request_) > 0) return true;

  // A Killer has no givens, and few cages that are givens in all but name.
  turn_givens_into_cages(puzzle, reduction.solution());
  const auto is_single = [](const Clue& cage) { return cage.cells.size() == 1; };
  if (std::ranges::count_if(puzzle.rules.clues, is_single) > kMostSingleCages) return false;
  if (reduction.given_count() == 0) return true;

  // The pieces of a cage may repeat a digit, which can let in another solution.
  const Puzzle* const puzzles[] = {&puzzle};
  Outcome outcome{};
  solver_.solve(puzzles, {2, Wanted::kCountOnly}, {&outcome, 1}, {});
  return outcome.count == 1;
}

// A puzzle that is still missing gets more attempts in each round, so that a rare request
// fills the lanes too, and an impossible one soon spends its time on the first puzzle.
std::vector<NewVariant> VariantGenerator::make(std::uint64_t first, std::size_t count) {
  const std::uint64_t patience = request_.patience.value_or(default_patience(request_));
  std::vector<NewVariant> made(count);
  std::vector<std::uint64_t> attempts(count);
  const auto is_made = [&](std::size_t index) { return !made[index].solution.empty(); };
  for (std::size_t missing = 0; missing < count;) {
    if (attempts[missing] == patience) {
      throw Error(fmt::format(
          "gave up on puzzle {}: {} attempts in a row did not meet the request. Ask for a wider "
          "range of clues, or allow more with --attempts",
          first + missing + 1, patience));
    }
    std::vector<Reduction> reductions;
    std::vector<std::size_t> owners;
    for (std::size_t index = missing; index < count && owners.size() < kAttemptsAtOnce; ++index) {
      if (is_made(index)) continue;
      const std::uint64_t end = std::min(patience, attempts[index] + attempts[index] / 4 + 1);
      while (attempts[index] < end && owners.size() < kAttemptsAtOnce) {
        reductions.push_back(start(first + index, attempts[index]++));
        owners.push_back(index);
      }
    }
    Reduction::finish(reductions, solver_);
    for (std::size_t at = 0; at < owners.size(); ++at) {
      if (is_made(owners[at]) || !meets_request(reductions[at])) continue;
      made[owners[at]] = {std::move(reductions[at].puzzle()), std::move(reductions[at].solution())};
    }
    while (missing < count && is_made(missing)) ++missing;
  }
  return made;
}

}  // namespace bitdoku::engine
