// The `propagate` engine: backtracking over a Board, guided by its own failures.
//
// A search that meets many dead ends and no solution has stalled, mostly below one bad guess. It
// starts again with more patience, with the matching filter, and at last in turns with CaDiCaL.
// Only a subtree that has given no solution is started again, so none is counted twice.
#include <algorithm>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "solvers/engine.hpp"
#include "solvers/propagate/board.hpp"
#include "solvers/propagate/clue_filter.hpp"
#include "solvers/propagate/failure_weights.hpp"
#include "solvers/propagate/matching.hpp"
#include "solvers/propagate/sat_solver.hpp"

namespace bitdoku::engine {
namespace {

constexpr std::int64_t kEndless = std::numeric_limits<std::int64_t>::max();

class PropagateEngine final : public Engine {
 public:
  explicit PropagateEngine(const RestartLimits& limits = {}) : limits_(limits) {}

  void prepare(const Layout& layout) override {
    board_.prepare(layout);
    clues_.prepare(layout);
  }

  void search(const Puzzle& puzzle, const Layout& layout, SolutionCounter& counter) override {
    board_.reset(puzzle);
    budget_ = &counter.budget();
    weights_.reset(layout.shape.cells());
    guide_.assign(layout.shape.cells(), 0);
    sat_.reset();
    path_.clear();
    uses_matching_ = false;
    if (counter.budget().spend_node() && settle(0)) explore_to_the_end(counter);
  }

  // Cell by cell, takes the lowest digit that leaves a solution. The board, the weights and
  // the SAT solver carry on from one question to the next.
  void find_smallest(const Puzzle& /*puzzle*/, const Layout& layout, Cells& solution,
                     Budget& budget) override {
    uses_matching_ = uses_matching_ || layout.shape.side > kSide;
    for (int cell = 0; cell < layout.shape.cells(); ++cell) {
      while (has_several(board_.digits(cell)) && budget.check_clock()) {
        const Placement least = board_.candidate_of(cell, first_bit(board_.digits(cell)));
        if (least.digit < solution[cell]) {
          SolutionCounter counter(1, budget);
          guide_ = solution;
          try_branch({least, true}, counter, &PropagateEngine::explore_to_the_end);
          if (counter.count() > 0) solution = counter.smallest();
        }
        // The solution agrees with this decision, so it cannot fail, and is never undone.
        apply({least, least.digit == solution[cell]});
      }
    }
  }

 private:
  using Explorer = void (PropagateEngine::*)(SolutionCounter&);

  bool is_stalled() const { return dead_ends_left_ <= 0; }

  // Searches below a settled board until it is done, or stalls.
  void explore(SolutionCounter& counter) {
    if (board_.open_cells().empty()) {
      for (int cell = 0; cell < std::ssize(guide_); ++cell) {
        guide_[cell] = static_cast<std::uint8_t>(lowest(board_.digits(cell)));
      }
      counter.add(guide_);
      dead_ends_left_ = kEndless;
      return;
    }
    const Placement guess = choose();
    const std::uint64_t count_before = counter.count();
    try_branch({guess, true}, counter, &PropagateEngine::explore);
    if (counter.is_closed() || is_stalled()) return;
    const bool has_counted = counter.count() > count_before;
    try_branch({guess, false}, counter,
               has_counted ? &PropagateEngine::explore_to_the_end : &PropagateEngine::explore);
  }

  void explore_to_the_end(SolutionCounter& counter) {
    // A Killer is seldom just unlucky, so starting again helps less, and CaDiCaL does not help.
    const bool has_clues = !clues_.is_empty();
    for (std::int64_t patience = limits_.first;;) {
      dead_ends_left_ = patience;
      explore(counter);
      if (!is_stalled() || counter.is_closed()) break;
      patience += has_clues ? 3 * patience : (patience + 1) / 2;

      if (!uses_matching_ && (!has_clues || board_.layout().shape.side > kSide)) {
        uses_matching_ = true;
        if (!settle(0)) break;
      } else if (!has_clues && (sat_ || patience >= limits_.before_sat)) {
        if (!sat_) sat_.emplace(board_);
        const SatSolver::Answer answer = sat_->find(path_, 2 * patience, guide_, counter.budget());
        if (answer == SatSolver::Answer::kNone) break;
      }
    }
    dead_ends_left_ = kEndless;
  }

  void try_branch(Decision decision, SolutionCounter& counter, Explorer explorer) {
    if (!counter.budget().spend_node()) return;
    const Board::Mark mark = board_.mark();
    const bool is_consistent = apply(decision);
    if (is_consistent) (this->*explorer)(counter);
    path_.pop_back();
    board_.undo(mark);
    if (!is_consistent) note_dead_end(decision.candidate.cell);
  }

  bool apply(Decision decision) {
    path_.push_back(decision);
    const std::size_t since = board_.trail().size();
    const auto [cell, digit] = decision.candidate;
    board_.remove(cell, decision.holds ? ~only(digit) : only(digit));
    return settle(since);
  }

  bool settle(std::size_t since) {
    do {
      if (!(clues_.is_empty() ? board_.settle() : clues_.settle(board_, since, *budget_)))
        return false;
      if (!uses_matching_) return true;
      if (!filter_by_matching(board_, std::exchange(since, board_.trail().size()))) return false;
    } while (since < board_.trail().size());
    return true;
  }

  // Blames the guess, the item that ran out of candidates, and the last clue to be applied.
  void note_dead_end(int guessed_cell) {
    --dead_ends_left_;
    weights_.add(guessed_cell, 1);
    if (const std::optional<int> item = board_.failed_item()) {
      const float share = 1 / static_cast<float>(size_of(board_.mask(*item)));
      for (std::uint64_t bits = board_.mask(*item); bits != 0; bits &= bits - 1) {
        weights_.add(board_.candidate_of(*item, first_bit(bits)).cell, share);
      }
    }
    for (const int cell : clues_.suspects()) weights_.add(cell, 0.5F);
    weights_.fade();
  }

  // Following the guide leads straight to the SAT solver's solution, or close to the last one.
  Placement choose() const {
    const int cell = weights_.most_urgent(board_);
    const DigitSet digits = board_.digits(cell);
    const bool can_follow = guide_[cell] != 0 && (digits & only(guide_[cell])) != 0;
    return board_.candidate_of(cell, can_follow ? guide_[cell] - 1 : first_bit(digits));
  }

  RestartLimits limits_;
  Budget* budget_ = nullptr;
  Board board_;
  ClueFilter clues_;
  FailureWeights weights_;
  std::optional<SatSolver> sat_;
  std::vector<Decision> path_;  // from the root to the board as it is
  Cells guide_;                 // the digit to try first in each cell, or 0
  std::int64_t dead_ends_left_ = kEndless;
  bool uses_matching_ = false;
};

}  // namespace

std::unique_ptr<Engine> make_propagate_engine(const RestartLimits& limits) {
  return std::make_unique<PropagateEngine>(limits);
}

const BackendEntry kPropagateBackend = {.engine = EngineKind::kPropagate,
                                        .obstacle = no_obstacle,
                                        .make = make_engine<PropagateEngine>};

}  // namespace bitdoku::engine
