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
#include "solvers/propagate/blame.hpp"
#include "solvers/propagate/board.hpp"
#include "solvers/propagate/matching.hpp"
#include "solvers/propagate/oracle.hpp"
#include "solvers/propagate/sum_filter.hpp"

namespace bitdoku::engine {
namespace {

constexpr std::int64_t kEndless = std::numeric_limits<std::int64_t>::max();

class PropagateEngine final : public Engine {
 public:
  explicit PropagateEngine(const Patience& patience) : patience_(patience) {}

  bool takes_sums() const override { return true; }

  void search(const Puzzle& puzzle, const Layout& layout, Tally& tally) override {
    board_.reset(puzzle, layout);
    sums_.reset(puzzle.rules, layout);
    blame_.reset(layout.shape.cells());
    guide_.assign(layout.shape.cells(), 0);
    oracle_.reset();
    path_.clear();
    uses_matching_ = false;
    if (tally.budget().spend_node() && settle(0)) explore_to_the_end(tally);
  }

  // Cell by cell, takes the lowest digit that leaves a solution. The board, the blame and the
  // oracle carry on from one question to the next.
  void descend(const Puzzle& /*puzzle*/, const Layout& layout, Cells& solution,
               Budget& budget) override {
    uses_matching_ = uses_matching_ || layout.shape.side > kSide;
    for (int cell = 0; cell < layout.shape.cells(); ++cell) {
      while (has_several(board_.digits(cell)) && budget.check_clock()) {
        const Placement least = board_.candidate_of(cell, first_bit(board_.digits(cell)));
        if (least.digit < solution[cell]) {
          Tally tally(1, budget);
          guide_ = solution;
          try_branch({least, true}, tally, &PropagateEngine::explore_to_the_end);
          if (tally.count() > 0) solution = tally.smallest();
        }
        // The solution agrees with this decision, so it cannot fail, and is never undone.
        apply({least, least.digit == solution[cell]});
      }
    }
  }

 private:
  using Explorer = void (PropagateEngine::*)(Tally&);

  bool is_stalled() const { return dead_ends_left_ <= 0; }

  // Searches below a settled board until it is done, or stalls.
  void explore(Tally& tally) {
    if (board_.open_cells().empty()) {
      for (int cell = 0; cell < std::ssize(guide_); ++cell) {
        guide_[cell] = static_cast<std::uint8_t>(lowest(board_.digits(cell)));
      }
      tally.add(guide_);
      dead_ends_left_ = kEndless;
      return;
    }
    const Placement guess = choose();
    const std::uint64_t count_before = tally.count();
    try_branch({guess, true}, tally, &PropagateEngine::explore);
    if (tally.is_closed() || is_stalled()) return;
    const bool has_counted = tally.count() > count_before;
    try_branch({guess, false}, tally,
               has_counted ? &PropagateEngine::explore_to_the_end : &PropagateEngine::explore);
  }

  void explore_to_the_end(Tally& tally) {
    // A Killer is seldom just unlucky, so starting again helps less, and CaDiCaL does not help.
    const bool has_sums = !sums_.is_empty();
    for (std::int64_t patience = patience_.first;;) {
      dead_ends_left_ = patience;
      explore(tally);
      if (!is_stalled() || tally.is_closed()) break;
      patience += has_sums ? 3 * patience : (patience + 1) / 2;

      if (!uses_matching_ && (!has_sums || board_.layout().shape.side > kSide)) {
        uses_matching_ = true;
        if (!settle(0)) break;
      } else if (!has_sums && (oracle_ || patience >= patience_.before_oracle)) {
        if (!oracle_) oracle_.emplace(board_);
        const Oracle::Answer answer = oracle_->find(path_, 2 * patience, guide_, tally.budget());
        if (answer == Oracle::Answer::kNone) break;
      }
    }
    dead_ends_left_ = kEndless;
  }

  void try_branch(Decision decision, Tally& tally, Explorer explorer) {
    if (!tally.budget().spend_node()) return;
    const Board::Mark mark = board_.mark();
    const bool is_consistent = apply(decision);
    if (is_consistent) (this->*explorer)(tally);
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
      if (!(sums_.is_empty() ? board_.settle() : sums_.settle(board_, since))) return false;
      if (!uses_matching_) return true;
      if (!filter_by_matching(board_, std::exchange(since, board_.trail().size()))) return false;
    } while (since < board_.trail().size());
    return true;
  }

  // Blames the guess, the item that ran out of candidates, and the last sum to be applied.
  void note_dead_end(int guessed_cell) {
    --dead_ends_left_;
    blame_.add(guessed_cell, 1);
    if (const std::optional<int> item = board_.failed_item()) {
      const float share = 1 / static_cast<float>(size_of(board_.mask(*item)));
      for (std::uint64_t bits = board_.mask(*item); bits != 0; bits &= bits - 1) {
        blame_.add(board_.candidate_of(*item, first_bit(bits)).cell, share);
      }
    }
    for (const int cell : sums_.suspects()) blame_.add(cell, 0.5F);
    blame_.fade();
  }

  // Following the guide leads straight to the oracle's solution, or close to the last one.
  Placement choose() const {
    const int cell = blame_.most_urgent(board_);
    const DigitSet digits = board_.digits(cell);
    const bool can_follow = guide_[cell] != 0 && (digits & only(guide_[cell])) != 0;
    return board_.candidate_of(cell, can_follow ? guide_[cell] - 1 : first_bit(digits));
  }

  Patience patience_;
  Board board_;
  SumFilter sums_;
  Blame blame_;
  std::optional<Oracle> oracle_;
  std::vector<Decision> path_;  // from the root to the board as it is
  Cells guide_;                 // the digit to try first in each cell, or 0
  std::int64_t dead_ends_left_ = kEndless;
  bool uses_matching_ = false;
};

}  // namespace

std::unique_ptr<Engine> make_propagate_engine(const Patience& patience) {
  return std::make_unique<PropagateEngine>(patience);
}

}  // namespace bitdoku::engine
