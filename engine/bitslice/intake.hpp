// Takes roots in a block at a time. Propagation alone decides most real puzzles, with no stack and
// no scalar work; the others wait here for a lane.
#pragma once

#include "bitslice/lanes.hpp"
#include "bitslice/task.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

class Intake {
 public:
  explicit Intake(Workspace& workspace) : work_(workspace) {}

  void reset() { admitted_ = front_ = back_ = 0; }

  // Admits roots until `wanted` of them wait or none is left. Returns how many wait.
  int top_up(const Task& task, Rule rule, int wanted) {
    while (waiting() < wanted && admitted_ < task.size()) {
      const std::size_t count = std::min<std::size_t>(kLanes, task.size() - admitted_);
      admit(task.part(admitted_, count), rule);
      admitted_ += count;
    }
    return waiting();
  }

  const Root& take() { return queue_[front_++ % kCapacity]; }

  std::size_t admitted() const { return admitted_; }
  bool exhausted(const Task& task) const { return waiting() == 0 && admitted_ == task.size(); }

 private:
  static constexpr std::size_t kCapacity = 2 * kLanes;

  int waiting() const { return static_cast<int>(back_ - front_); }

  void admit(const Task& block, Rule rule) {
    work_.effort += {block.size(), kLanes};
    work_.board.alive = first_lanes(static_cast<int>(block.size()));
    if (block.has_marks()) {
      load_sets(block.sets);
      decide(block, rule, work_.marks);
    } else {
      load_grids(block.grids);
      decide(block, rule, NoMarks{});
    }
  }

  void load_sets(std::span<const CandidateSet> sets) {
    std::uint32_t chosen[kLanes];
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      chosen[lane] = std::min(lane, sets.size() - 1);
    work_.marks.load(sets.data(), chosen);
    work_.marks_match_lanes = false;
    clear_board(work_.board);
    find_naked_singles(work_.board, work_.marks);
  }

  void load_grids(std::span<const Grid> grids) {
    if (grids.size() < kLanes) std::copy(grids.begin(), grids.end(), work_.grids);
    work_.values.read(grids.size() < kLanes ? work_.grids : grids.data());
    enter_givens(work_.values, work_.board);
  }

  template <class Marks>
  void decide(const Task& block, Rule rule, const Marks& marks) {
    Board& board = work_.board;
    propagate(marks, static_cast<int>(block.size()));
    report_solved(block);
    if (is_empty(board.undecided())) return;
    const Plane stalled = and_not(board.undecided(), board.advanced);
    if (is_empty(stalled)) {
      store_nodes(board, {}, rows_);
    } else if (rule == Rule::kFirstCell) {
      store_nodes(board, first_vacant_cell(board), rows_);
    } else {
      store_nodes(board, most_impact(board, marks), rows_);
    }
    for_each_lane(board.undecided(), [&](unsigned lane) {
      Root& root = queue_[back_++ % kCapacity];
      rows_[lane].get(root.node);
      root.index = admitted_ + lane;
      root.stalled = has_lane(stalled, lane);
    });
  }

  // Goes on while a quarter of the roots advance: below that, a round of the search is cheaper.
  template <class Marks>
  void propagate(const Marks& marks, int roots) {
    Board& board = work_.board;
    sweep(board, marks);
    sweep(board, marks);
    for (int step = 1; 4 * count_lanes(board.undecided() & board.advanced) > roots; ++step) {
      step % 3 == 0 ? count_triads(board) : find_naked_singles(board, marks);
      sweep(board, marks);
    }
  }

  void report_solved(const Task& block) {
    const Plane solved = work_.board.solved();
    for (unsigned lane = 0; lane < block.size(); ++lane) {
      block.outcomes[lane] = {.count = has_lane(solved, lane), .timed_out = false};
    }
    if (is_empty(solved) || !block.wants_solutions()) return;
    extract_solutions(work_.board, work_.values);
    if (block.solutions.size() == kLanes) {
      work_.values.write(block.solutions.data());
    } else {
      work_.values.write(work_.grids);
      for_each_lane(solved, [&](unsigned lane) { block.deliver(lane, work_.grids[lane]); });
    }
  }

  Workspace& work_;
  std::size_t admitted_ = 0, front_ = 0, back_ = 0;
  NodeRows rows_;
  Root queue_[kCapacity];
};

}  // namespace bitdoku::engine::BITDOKU_BUILD
