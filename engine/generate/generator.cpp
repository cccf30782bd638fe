#include "generate/generator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>

#include "core/error.hpp"
#include "generate/full_grid.hpp"
#include "generate/pattern.hpp"

namespace bitdoku::engine {
namespace {

// McGuire, Tugemann and Civario, "There is no 16-clue Sudoku" (2012).
constexpr int kFewestClues = 17;

// One minimal puzzle in seven has this many clues or more, but only one in fifty has more. A range
// that starts higher is met by stopping early instead.
constexpr int kMostCluesOfMinimal = 26;

// A nearly full grid can hardly avoid having more symmetry than was asked for.
constexpr int kMostCluesOfExactSymmetry = 72;

bool has_pattern_with(Symmetry symmetry, Range clues) {
  std::bitset<kCells + 1> counts = 1;
  for (const Orbit& orbit : orbits_of(symmetry)) counts |= counts << orbit.size();
  for (int count = std::max(clues.min, kFewestClues); count <= clues.max; ++count) {
    if (counts[count]) return true;
  }
  return false;
}

int draw_fewest_clues(Range clues, Random& random) {
  if (clues.min <= kMostCluesOfMinimal) return 0;
  return clues.min + static_cast<int>(random.below(clues.max - clues.min + 1));
}

void check_range(Range range, Range widest, std::string_view what) {
  if (range.min > range.max) {
    throw Error(
        fmt::format("the range of {} runs backwards, from {} to {}", what, range.min, range.max));
  }
  if (!widest.holds(range.min) || !widest.holds(range.max)) {
    throw Error(fmt::format("{} run from {} to {}", what, widest.min, widest.max));
  }
}

void check_pattern_of(const PuzzleRequest& request, CellSet pattern) {
  const int givens = count_cells(pattern);
  if (givens < kFewestClues) {
    throw Error(fmt::format("the pattern has {} givens, and no puzzle with under {} is unique",
                            givens, kFewestClues));
  }
  if (!request.clues.holds(givens)) {
    throw Error(
        fmt::format("the pattern has {} givens, which is outside the range of clues", givens));
  }
  if (request.symmetry != Symmetry::kNone) {
    throw Error("a pattern has its own symmetry: ask for one or the other");
  }
  check_pattern(pattern);
}

}  // namespace

bool PuzzleRequest::is_minimal() const { return !pattern && clues.min <= kMostCluesOfMinimal; }

void PuzzleRequest::check() const {
  check_range(clues, kAnyClues, "clues");
  check_range(rating, kAnyRating, "ratings");
  check_er_range(er);
  if (clues.max < kFewestClues) {
    throw Error(fmt::format("no puzzle with under {} clues has a unique solution", kFewestClues));
  }
  if (!has_pattern_with(symmetry, clues)) {
    throw Error(fmt::format("no pattern with {} symmetry has from {} to {} clues",
                            name_of(symmetry), clues.min, clues.max));
  }
  if (rating.max == 0 && clues.min < kCells) throw Error("only a full grid has rating 0");
  if (rating.min > 0 && clues.min == kCells) throw Error("a full grid has rating 0");
  if (pattern) check_pattern_of(*this, *pattern);
  if (patience == 0) throw Error("the number of attempts must be at least 1");
}

Generator::Generator(const PuzzleRequest& request, const SolverChoice& choice)
    : request_(request), orbits_(orbits_of(request.symmetry)), choice_(choice), search_(choice) {
  request.check();
}

bool Generator::meets_request(const NewPuzzle& made) {
  const int clues = count_clues(made.puzzle);
  if (!request_.clues.holds(clues)) return false;
  if (request_.symmetry != Symmetry::kNone && clues <= kMostCluesOfExactSymmetry &&
      symmetry_of(made.puzzle) != request_.symmetry) {
    return false;
  }
  if (request_.rating != PuzzleRequest::kAnyRating &&
      !request_.rating.holds(rate(made.puzzle, made.solution).level())) {
    return false;
  }
  if (request_.er == ErRange{}) return true;
  const auto rating = rater_.rate(made.puzzle, made.solution, {.ceiling = request_.er.most});
  return rating && request_.er.contains(rating->er);
}

std::vector<NewPuzzle> Generator::attempt(std::uint64_t first, std::size_t count) {
  std::vector<NewPuzzle> made =
      request_.pattern ? cut_grids(first, count) : thin_grids(first, count);
  std::erase_if(made, [&](const NewPuzzle& puzzle) { return !meets_request(puzzle); });
  return made;
}

std::vector<NewPuzzle> Generator::thin_grids(std::uint64_t first, std::size_t count) {
  std::vector<NewPuzzle> made(count);
  thinnings_.clear();
  thinnings_.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    Random random(request_.seed, first + index);
    const Grid solution = draw_full_grid(random);
    const int fewest = draw_fewest_clues(request_.clues, random);
    thinnings_.emplace_back(solution, solution, orbits_, random, fewest, request_.clues.max);
    made[index] = {.attempt = first + index, .solution = solution};
  }
  thin_together(thinnings_, search_);
  for (std::size_t index = 0; index < count; ++index) {
    made[index].puzzle = thinnings_[index].givens().puzzle();
  }
  return made;
}

std::vector<NewPuzzle> Generator::cut_grids(std::uint64_t first, std::size_t count) {
  std::vector<Grid> puzzles(count);
  std::vector<Grid> solutions(count);
  for (std::size_t index = 0; index < count; ++index) {
    Random random(request_.seed, first + index);
    solutions[index] = draw_full_grid(random);
    puzzles[index] = cut_to(request_.pattern.value_or(0), solutions[index]);
  }
  if (!solver_) solver_.emplace(choice_);
  std::vector<Outcome> outcomes(count);
  solver_->solve(puzzles, {.limit = 2, .wanted = Wanted::kCountOnly}, outcomes, {});
  std::vector<NewPuzzle> made;
  for (std::size_t index = 0; index < count; ++index) {
    if (outcomes[index].count == 1)
      made.push_back({first + index, puzzles[index], solutions[index]});
  }
  return made;
}

std::size_t Quota::take(std::span<const NewPuzzle> puzzles, std::size_t attempts) {
  std::size_t taken = 0;
  for (const NewPuzzle& puzzle : puzzles) {
    if (is_met() || puzzle.attempt - first_dropped_ >= patience_) break;
    first_dropped_ = puzzle.attempt + 1;
    ++made_;
    ++taken;
  }
  attempted_ += attempts;
  return taken;
}

void Quota::throw_if_given_up() const {
  if (!is_given_up()) return;
  throw Error(fmt::format(
      "gave up after {} of {} puzzles: {} attempts in a row did not meet the request. Ask for a "
      "wider range of clues or ratings, or allow more with --attempts",
      made_, wanted_, patience_));
}

std::size_t Quota::attempts_to_start(std::uint64_t started) const {
  if (is_met() || is_given_up()) return 0;
  const double per_puzzle = static_cast<double>(attempted_ + 1) / static_cast<double>(made_ + 1);
  const double needed = static_cast<double>(wanted_ - made_) * per_puzzle;
  const double missing = needed - static_cast<double>(started - attempted_);
  return static_cast<std::size_t>(std::clamp<double>(missing, 0, RivalSearch::kGoodRound));
}

}  // namespace bitdoku::engine
