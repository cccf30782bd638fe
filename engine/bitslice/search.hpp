// One pass over the roots of a task: a depth-first search in every lane, a node each in a round.
#pragma once

#include "bitslice/harvest.hpp"
#include "bitslice/intake.hpp"
#include "bitslice/learner.hpp"
#include "bitslice/pace.hpp"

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

class Search {
 public:
  void run(const Task& task, const Tactic& tactic) {
    begin(task, tactic);
    for (std::uint64_t round = 1; fill_lanes(); ++round) {
      const Plane busy = lanes_.busy();
      const Clock::time_point start = task.has_timeout() ? Clock::now() : Clock::time_point{};
      const Plane dead = task.has_marks() ? run_round(lane_marks()) : run_round(NoMarks{});
      if (task.has_timeout()) charge(busy, time_of_round(start));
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

  // A round takes microseconds. Any more is time in which the process was stopped or had no core.
  static Clock::duration time_of_round(Clock::time_point start) {
    constexpr std::chrono::milliseconds kLongestRound{2};
    const Clock::duration passed = Clock::now() - start;
    return passed < kLongestRound ? passed : kLongestRound;
  }

  // Dead ends are sampled in one round of so many.
  static constexpr int kAuditInterval = 7;
  static constexpr int kRoundsPerLook = 1024;  // for Ctrl-C: a few milliseconds
  static constexpr std::uint64_t kAbandoned = kNoLimit;

  // In vacant cells. A settled node with so few has exactly two solutions: see "Twins" in
  // docs/kernel.md. One that is wide open can take two guesses at once, which seldom clash.
  static constexpr int kLargestTwin = 6;
  static constexpr int kWideOpen = 40;
  static constexpr int kNearlyFull = 12;  // below this, even a hasty round lets a node advance

  void begin(const Task& task, const Tactic& tactic) {
    task_ = task;
    tactic_ = tactic;
    recent_ = {};
    sharing_ = false;
    stalled_ = has_second_ = kNoLanes;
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
    has_second_ &= stalled_;
    stalled_ |= lanes_.start(fresh, [&]() -> const Root& { return intake_.take(); });
    if (!is_empty(fresh)) work_.marks_match_lanes = false;

    if (tactic_.rule == Rule::kFirstCell) {
      lanes_.branch_on_cell(stalled_);
    } else {
      if (tactic_.rule == Rule::kLearned) learner_.choose(stalled_, lanes_.rows());
      lanes_.branch_on_variable(stalled_, 0);
      lanes_.branch_on_variable(has_second_, 1);
      if (lanes_.share_work()) {
        sharing_ = true;
        // With one root, the intake has already given every lane its marks.
        if (task_.size() > 1) work_.marks_match_lanes = false;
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
    const Plane settled = propagate(marks, now);
    store_nodes(board, choose_branches(marks, now), lanes_.rows());

    const Plane dead = and_not(busy, board.alive), solved = board.solved();
    Plane twins = kNoLanes, deciding = board.advanced;
    if (now != Pace::kCareful) {
      const Number<7> vacant = count_vacant_cells(board);
      twins = and_not(settled & board.undecided(), vacant.at_least(kLargestTwin + 1));
      deciding = and_not(deciding, vacant.at_least(kNearlyFull));
      has_second_ &= vacant.at_least(kWideOpen);
    }
    // A node that is still placing digits often decides itself in another round.
    const Plane going_on = and_not(board.undecided(), twins);
    stalled_ = and_not(going_on, deciding);
    if (tactic_.rule == Rule::kLearned) learner_.learn(dead);
    const int nodes = count_lanes(busy);
    recent_.record(nodes, count_lanes(solved) + 2 * count_lanes(twins), count_lanes(dead));
    work_.effort += {static_cast<std::uint64_t>(nodes), kLanes};

    collect(solved, twins);
    lanes_.backtrack(and_not(lanes_.busy(), going_on));
    return dead;
  }

  Pace pace() const {
    if (tactic_.rule != Rule::kBest || !recent_.solutions_are_plentiful()) return Pace::kCareful;
    return task_.limit <= 2 ? Pace::kDiving : Pace::kCounting;
  }

  // Returns the lanes that have settled, where twins are of use.
  template <class Marks>
  Plane propagate(const Marks& marks, Pace pace) {
    Board& board = work_.board;
    recall_placements(board, marks);
    sweep(board, marks);
    if (pace != Pace::kCounting || !recent_.dead_ends_are_rare()) count_triads(board);
    sweep(board, marks);
    find_naked_singles(board, marks);
    if (pace == Pace::kCareful || task_.visit != nullptr) {
      sweep(board, marks);
      return kNoLanes;
    }
    return sweep</*kWatchful=*/true>(board, marks);
  }

  template <class Marks>
  Notes choose_branches(const Marks& marks, Pace pace) {
    const Board& board = work_.board;
    has_second_ = kNoLanes;
    if (tactic_.rule == Rule::kNarrowestBand) return narrowest_band(board);
    if (tactic_.rule == Rule::kFirstCell) return first_vacant_cell(board);
    if (tactic_.rule == Rule::kLearned) return {};  // chosen lane by lane, in fill_lanes()
    if (pace == Pace::kDiving) return two_wide(board, has_second_);
    if (pace == Pace::kCounting) return first_pair(board);
    return most_impact(board, marks);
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
  Plane stalled_;     // the lanes that branch before the next round
  Plane has_second_;  // those that branch on their second note too

  Task task_;
  Tactic tactic_;
  RecentRounds recent_;
  bool sharing_;                          // some root has had several lanes
  std::vector<std::uint64_t> dead_ends_;  // for each root
  std::vector<std::uint32_t> abandoned_;
  std::vector<Leftover> leftovers_;
};

}  // namespace bitdoku::engine::BITDOKU_BUILD
