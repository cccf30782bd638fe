// One pass over the roots of a task: a depth-first search in every lane, a node each in a round.
#pragma once

#include "bitslice/harvest.hpp"
#include "bitslice/intake.hpp"
#include "bitslice/learner.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

struct Tactic {
  Rule rule;
  std::uint64_t patience;  // dead ends after which a root with no solution yet is abandoned
};

// A part of an abandoned root that is still to be searched.
struct Leftover {
  std::uint32_t root;
  Node node;
};

// How a round propagates and branches.
enum class Pace : std::uint8_t {
  kCareful,   // for the smallest tree
  kDiving,    // for the shortest way down to one or two of many solutions
  kCounting,  // for the cheapest nodes
};

// Tells from the last few rounds whether solutions are plentiful. Then dead ends are rare whatever
// the rule, and a cheap round beats a careful one.
class Climate {
 public:
  void record(int nodes, int solutions, int dead_ends) {
    nodes_ += nodes - nodes_ / 8;
    solutions_ += solutions - solutions_ / 8;
    dead_ends_ += dead_ends - dead_ends_ / 8;
  }

  bool is_mild() const { return solutions_ > dead_ends_ && nodes_ > 7 * dead_ends_; }
  bool is_benign() const { return nodes_ > 16 * dead_ends_; }

 private:
  int nodes_ = 0, solutions_ = 0, dead_ends_ = 0;
};

class Search {
 public:
  void run(const Task& task, const Tactic& tactic) {
    begin(task, tactic);
    for (std::uint64_t round = 1; fill_lanes(); ++round) {
      const Plane busy = lanes_.busy();
      const Clock::time_point start = task.has_timeout() ? Clock::now() : Clock::time_point{};
      const Plane dead = task.has_marks() ? run_round(lane_marks()) : run_round(NoMarks{});
      if (task.has_timeout()) charge(busy, Clock::now() - start);
      if (round % kAuditInterval == 0) audit(dead & lanes_.busy());
      if (round % kRoundsPerLook == 0) Interruption::throw_if_requested();
    }
    harvest_.deliver(task);
  }

  // Of the last run. Leftovers are kept under Rule::kFirstCell: a root's are in ascending order.
  const std::vector<std::uint32_t>& abandoned() const { return abandoned_; }
  const std::vector<Leftover>& leftovers() const { return leftovers_; }

  void forget_lessons() { learner_.forget(); }
  Effort effort() const { return work_.effort; }

 private:
  using Clock = std::chrono::steady_clock;

  // Dead ends are sampled in one round of so many.
  static constexpr int kAuditInterval = 7;
  static constexpr int kRoundsPerLook = 1024;  // for Ctrl-C: a few milliseconds
  static constexpr std::uint64_t kAbandoned = kNoLimit;

  void begin(const Task& task, const Tactic& tactic) {
    task_ = task;
    tactic_ = tactic;
    climate_ = {};
    sharing_ = false;
    stalled_ = kNoLanes;
    lanes_.clear();
    intake_.reset();
    harvest_.reset();
    dead_ends_.clear();
    abandoned_.clear();
    leftovers_.clear();
  }

  // Gives each lane its node for the next round. Returns false when there is nothing left to do.
  bool fill_lanes() {
    const int waiting = intake_.top_up(task_, tactic_.rule, kLanes - count_lanes(lanes_.busy()));
    const Plane fresh = lanes_.idle(waiting);
    stalled_ &= lanes_.busy();
    stalled_ |= lanes_.start(fresh, [&]() -> const Root& { return intake_.take(); });
    if (!is_empty(fresh)) work_.marks_match_lanes = false;

    if (tactic_.rule == Rule::kFirstCell) {
      lanes_.branch_on_cell(stalled_);
    } else {
      if (tactic_.rule == Rule::kLearned) learner_.choose(stalled_, lanes_.rows());
      lanes_.branch_on_variable(stalled_);
      if (lanes_.share_work()) {
        sharing_ = true;
        work_.marks_match_lanes = false;
      }
    }
    return !is_empty(lanes_.busy()) || !intake_.exhausted(task_);
  }

  const PencilMarks& lane_marks() {
    if (!work_.marks_match_lanes) work_.marks.load(task_.sets.data(), lanes_.roots());
    work_.marks_match_lanes = true;
    return work_.marks;
  }

  // Returns the lanes that met a dead end.
  template <class Marks>
  Plane run_round(const Marks& marks) {
    Board& board = work_.board;
    const Plane busy = board.alive = lanes_.busy();
    const Pace now = pace();
    load_nodes(lanes_.rows(), board);
    const Plane twins = propagate(marks, now);
    store_nodes(board, choose_branches(marks, now), lanes_.rows());

    const Plane dead = and_not(busy, board.alive), solved = board.solved();
    const Plane going_on = and_not(board.undecided(), twins);
    // A node that is still placing digits often decides itself in another round.
    stalled_ = now == Pace::kCareful ? and_not(going_on, board.advanced) : going_on;
    if (tactic_.rule == Rule::kLearned) learner_.learn(dead);
    const int nodes = count_lanes(busy);
    climate_.record(nodes, count_lanes(solved) + 2 * count_lanes(twins), count_lanes(dead));
    work_.effort += {static_cast<std::uint64_t>(nodes), kLanes};

    collect(solved, twins);
    lanes_.backtrack(and_not(lanes_.busy(), going_on));
    return dead;
  }

  Pace pace() const {
    if (tactic_.rule != Rule::kBest || !climate_.is_mild()) return Pace::kCareful;
    return task_.limit <= 2 ? Pace::kDiving : Pace::kCounting;
  }

  // Returns the twins: lanes that are known to hold exactly two solutions.
  template <class Marks>
  Plane propagate(const Marks& marks, Pace pace) {
    Board& board = work_.board;
    recall_placements(board, marks);
    sweep(board, marks);
    if (pace != Pace::kCounting || !climate_.is_benign()) count_triads(board);
    sweep(board, marks);
    find_naked_singles(board, marks);
    if (pace == Pace::kCareful || task_.visit != nullptr) {
      sweep(board, marks);
      return kNoLanes;
    }
    const Plane settled = sweep</*kWatchful=*/true>(board, marks);
    return all_of(settled, board.undecided(), nearly_full_lanes(board));
  }

  template <class Marks>
  Notes choose_branches(const Marks& marks, Pace pace) {
    const Board& board = work_.board;
    if (tactic_.rule == Rule::kFirstCell) return first_vacant_cell(board);
    if (tactic_.rule == Rule::kLearned) return {};  // chosen lane by lane, in fill_lanes()
    if (pace == Pace::kDiving) return work_.chooser.first_wide(board);
    if (pace == Pace::kCounting) return work_.chooser.first_pair(board);
    return work_.chooser.most_cuts(board, marks);
  }

  // Counts what a round found, and stops the roots that have enough.
  void collect(const Plane& solved, const Plane& twins) {
    Plane satisfied = harvest_.collect<1>(task_, lanes_, solved);
    satisfied |= harvest_.collect<2>(task_, lanes_, twins);
    lanes_.stop(satisfied);
    if (!sharing_ || is_empty(satisfied)) return;
    stop_roots([&](std::uint32_t root) { return task_.outcomes[root].count == task_.limit; });
  }

  template <class Test>
  void stop_roots(Test test) {
    lanes_.stop(
        lanes_where(lanes_.busy(), [&](unsigned lane) { return test(lanes_.roots()[lane]); }));
  }

  // The lanes of a round share its time equally.
  void charge(const Plane& lanes, std::chrono::duration<double> time) {
    const double share = time.count() / std::max(1, count_lanes(lanes));
    for_each_lane(lanes, [&](unsigned lane) { task_.seconds_left[lanes_.roots()[lane]] -= share; });
    stop_roots([&](std::uint32_t root) {
      return task_.outcomes[root].timed_out = task_.seconds_left[root] <= 0;
    });
  }

  // A root is abandoned only before its first solution, so no solution is ever counted twice.
  void audit(const Plane& dead) {
    const std::size_t before = abandoned_.size();
    dead_ends_.resize(intake_.admitted());
    for_each_lane(dead, [&](unsigned lane) {
      const std::uint32_t root = lanes_.roots()[lane];
      if (dead_ends_[root] == kAbandoned) return;
      dead_ends_[root] += kAuditInterval;
      if (dead_ends_[root] > tactic_.patience && task_.outcomes[root].count == 0)
        abandon(root, lane);
    });
    if (abandoned_.size() == before) return;
    stop_roots([&](std::uint32_t root) { return dead_ends_[root] == kAbandoned; });
  }

  void abandon(std::uint32_t root, unsigned lane) {
    dead_ends_[root] = kAbandoned;
    abandoned_.push_back(root);
    if (tactic_.rule != Rule::kFirstCell) return;
    lanes_.for_each_pending(lane, [&](const Node& node) { leftovers_.push_back({root, node}); });
  }

  Workspace work_;
  Lanes lanes_;
  Intake intake_{work_};
  Harvest harvest_{work_};
  Learner learner_;
  Plane stalled_;  // the lanes that branch before the next round

  Task task_;
  Tactic tactic_;
  Climate climate_;
  bool sharing_;                          // some root has had several lanes
  std::vector<std::uint64_t> dead_ends_;  // for each root
  std::vector<std::uint32_t> abandoned_;
  std::vector<Leftover> leftovers_;
};

}  // namespace bitdoku::engine::BITDOKU_BUILD
