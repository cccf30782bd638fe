// The course of a run of the generator: plain attempts and then, if they give up, climbs.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "generate/climber.hpp"
#include "generate/generator.hpp"

namespace bitdoku::engine {

// Some attempts, or some climbs, for one thread to make.
struct Assignment {
  bool is_climb = false;
  std::uint64_t first = 0;
  std::size_t count = 0;
};

// How many plain attempts in a row may miss.
std::uint64_t patience_with_attempts(const PuzzleRequest& request);

// How many climbs in a row may get stuck; 0 if there are to be none.
std::uint64_t patience_with_climbs(const PuzzleRequest& request);

class Schedule {
 public:
  // Throws Error as PuzzleRequest::check().
  Schedule(const PuzzleRequest& request, std::uint64_t wanted);

  // At most `most` attempts. It is empty while those under way may be enough.
  Assignment assign(std::size_t most);

  // Takes what came of each assignment, in their order, and leaves the puzzles that count.
  void take(const Assignment& assignment, std::vector<NewPuzzle>& made);

  bool is_met() const { return made_ == wanted_; }
  void throw_if_given_up() const;

  // Any thread may look: what comes of the assignment will not count.
  const std::atomic<bool>& called_off(const Assignment& assignment) const {
    return assignment.is_climb ? are_climbs_over_ : are_attempts_over_;
  }

 private:
  PuzzleRequest request_;
  std::uint64_t wanted_;
  std::uint64_t made_ = 0;
  Quota quota_;
  bool is_climbing_ = false;
  std::uint64_t started_ = 0;
  std::set<Grid> classes_;  // climbs can meet, where few puzzles fit the request
  std::atomic<bool> are_attempts_over_ = false;
  std::atomic<bool> are_climbs_over_ = false;
};

// Carries out assignments. One for each thread.
class PuzzleMaker {
 public:
  PuzzleMaker(const PuzzleRequest& request, const SolverChoice& choice)
      : request_(request), choice_(choice), generator_(request, choice) {}

  std::vector<NewPuzzle> make(const Assignment& assignment, const std::atomic<bool>& is_called_off);

 private:
  PuzzleRequest request_;
  SolverChoice choice_;
  Generator generator_;
  std::optional<Climber> climber_;
};

}  // namespace bitdoku::engine
