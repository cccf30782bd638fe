// New puzzles, each with exactly one solution. See docs/generating.md.
//
// A request defines an endless row of attempts, numbered from 0. Each depends on nothing but the
// request and its number, and either meets the request or is dropped.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "analysis/rating.hpp"
#include "analysis/rival_search.hpp"
#include "analysis/symmetry.hpp"
#include "generate/thinning.hpp"
#include "rating/rater.hpp"

namespace bitdoku::engine {

// Both ends are included.
struct Range {
  int min = 0;
  int max = 0;

  bool holds(int value) const { return min <= value && value <= max; }
  friend bool operator==(const Range&, const Range&) = default;
};

struct PuzzleRequest {
  static constexpr Range kAnyClues = {0, kCells};
  static constexpr Range kAnyRating = {0, kHardestLevel};

  std::uint64_t seed = 0;
  Symmetry symmetry = Symmetry::kNone;
  Range clues = kAnyClues;
  Range rating = kAnyRating;         // of Rating::level()
  std::uint64_t patience = 250'000;  // give up once this many attempts in a row are dropped
  ErRange er;                        // on the Sudoku Explainer scale
  std::optional<CellSet> pattern;    // the cells of the givens

  // Whether givens are taken away for as long as the puzzle stays unique.
  bool is_minimal() const;

  // Throws Error if it is plain that no puzzle can meet the request.
  void check() const;
};

struct NewPuzzle {
  std::uint64_t attempt;
  Grid puzzle;
  Grid solution;
};

// One for each thread.
class Generator {
 public:
  Generator(const PuzzleRequest& request, const SolverChoice& choice);

  // Makes `count` attempts from number `first`, and returns those that meet the request.
  std::vector<NewPuzzle> attempt(std::uint64_t first, std::size_t count);

  bool meets_request(const NewPuzzle& made);

 private:
  std::vector<NewPuzzle> thin_grids(std::uint64_t first, std::size_t count);
  std::vector<NewPuzzle> cut_grids(std::uint64_t first, std::size_t count);

  PuzzleRequest request_;
  std::vector<Orbit> orbits_;
  SolverChoice choice_;
  RivalSearch search_;
  Rater rater_;
  std::optional<Solver> solver_;
  std::vector<Thinning> thinnings_;
};

// Follows the attempts in order, and decides when a run has enough puzzles or should give up.
class Quota {
 public:
  Quota(std::uint64_t wanted, std::uint64_t patience) : wanted_(wanted), patience_(patience) {}

  // Takes the puzzles from the next `attempts` attempts. Returns how many of them count.
  std::size_t take(std::span<const NewPuzzle> puzzles, std::size_t attempts);

  bool is_met() const { return made_ == wanted_; }
  bool is_given_up() const { return !is_met() && attempted_ - first_dropped_ >= patience_; }
  void throw_if_given_up() const;

  // How many attempts after the first `started` are worth starting now, by the rate so far. It may
  // be 0 only if attempts that were started are still to be taken, or the run is over.
  std::size_t attempts_to_start(std::uint64_t started) const;

 private:
  std::uint64_t wanted_;
  std::uint64_t patience_;
  std::uint64_t made_ = 0;
  std::uint64_t attempted_ = 0;
  std::uint64_t first_dropped_ = 0;  // the attempt after the last puzzle
};

// The first `count` puzzles of a request, on the calling thread. Throws Error if it gives up.
std::vector<NewPuzzle> generate(const PuzzleRequest& request, std::uint64_t count,
                                const SolverChoice& choice = {});

}  // namespace bitdoku::engine
