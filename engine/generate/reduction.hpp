// Which givens a unique puzzle can do without, under any rules. Its other clues and its pencilmarks
// always stay. For classic grids, generate/thinning.hpp and analysis/minimality.hpp are faster.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "core/rules.hpp"
#include "solvers/solver.hpp"

namespace bitdoku::engine {

struct Layout;

// One puzzle's progress. It asks of each given in turn whether there is a rival without it: a
// solution with another digit in its cell. Only the yes or no is used, so every engine gives the
// same result.
class Reduction {
 public:
  enum class Aim : std::uint8_t {
    kRemove,   // each given that is redundant when its turn comes
    kFindAll,  // those that could each go on their own; the puzzle stays as it is
    kFindAny   // the same, but one is enough
  };

  struct Plan {
    Aim aim = Aim::kRemove;
    int fewest = 0;                              // no given goes if fewer would be left
    int most = std::numeric_limits<int>::max();  // it stops once more are sure to stay
  };

  // The givens take their turns in the order of their cells.
  Reduction(Puzzle puzzle, Cells solution, const Plan& plan);

  // In a random order instead; or so do orbits of a full grid, which then go whole or not at all.
  void shuffle(Random& random);
  void shuffle(std::span<const std::vector<std::uint8_t>> orbits, Random& random);

  // Takes each to its end. Neighbours that share their rules share the solver's lanes.
  static void finish(std::span<Reduction> reductions, Solver& solver, double timeout_seconds = 0);

  Puzzle& puzzle() { return puzzle_; }
  Cells& solution() { return solution_; }
  int given_count() const { return given_count_; }
  const std::vector<int>& redundant() const { return redundant_; }  // unless the aim is kRemove
  bool timed_out() const { return timed_out_; }

 private:
  struct Turn {
    std::uint16_t cell;
    bool ends_orbit = true;
  };

  static void finish_alike(std::span<Reduction> reductions, Solver& solver, double timeout_seconds);

  void begin(const Layout& layout);
  bool pose_question(const Layout& layout);
  void take_answer(const Layout& layout, const Outcome& rivals);
  bool is_single(const Layout& layout, int cell) const;
  void toggle(const Layout& layout, int cell);
  void settle(const Layout& layout, bool is_needed);

  Puzzle puzzle_;
  Cells solution_;
  Plan plan_;
  std::vector<DigitSet> given_in_group_;
  std::vector<int> redundant_;
  int given_count_ = 0;
  int kept_ = 0;
  bool timed_out_ = false;

  //   turns_   ... settled ... | gone  gone  next_ ... | ... to do ...
  //                              ^ orbit_
  std::vector<Turn> turns_;
  std::size_t orbit_ = 0;
  std::size_t next_ = 0;
};

}  // namespace bitdoku::engine
