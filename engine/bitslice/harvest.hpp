// Counts the solutions that the lanes find. Those that are wanted as grids are kept until there is
// a boardful, because spelling them out in planes is several times as fast as one by one.
#pragma once

#include "bitslice/lanes.hpp"
#include "bitslice/task.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

class Harvest {
 public:
  explicit Harvest(Workspace& workspace) : work_(workspace) {}

  void reset() {
    kept_ = 0;
    has_twins_ = false;
  }

  // Each of the lanes `found` holds kSolutions: it is solved, or it is a twin. Returns those whose
  // root has reached the limit. May spoil the board.
  template <int kSolutions>
  Plane collect(const Task& task, Lanes& lanes, const Plane& found) {
    const std::uint64_t limit = task.limit;
    const std::uint64_t wanted = task.visit != nullptr ? limit : task.wants_solutions() ? 1 : 0;
    Outcome* const outcomes = task.outcomes.data();
    return lanes_where(found, [&](unsigned lane) {
      const std::uint32_t root = lanes.roots()[lane];
      std::uint64_t& count = outcomes[root].count;
      if (wanted != 0) {
        copy<kSolutions == 2>(lanes.rows()[lane], root);
        kept_ += count < wanted;
        if (kept_ == kLanes) deliver(task);
      }
      count += std::min<std::uint64_t>(kSolutions, limit - count);
      return count == limit;
    });
  }

  void deliver(const Task& task) {
    if (kept_ == 0) return;
    load_nodes(rows_, work_.board);
    if (has_twins_) finish_twins();
    extract_solutions(work_.board, work_.values);
    work_.values.write(work_.grids);
    for (int i = 0; i < kept_; ++i) task.deliver(roots_[i], work_.grids[i]);
    reset();
  }

 private:
  // Into the next free row, wanted or not: a copy costs less than a mispredicted branch.
  template <bool kTwin>
  void copy(NodeRows::Row found, std::uint32_t root) {
    roots_[kept_] = root;
    const NodeRows::Row row = rows_[kept_];
    Node node;
    found.get(node);
    row.set(node);
    if constexpr (kTwin) {
      const Split split(found, 0);
      row.set_word(split.field.offset, split.first);
      has_twins_ = true;
    }
  }

  // Either branch of a twin is a solution, a few hidden singles away.
  void finish_twins() {
    Board& board = work_.board;
    board.alive = first_lanes(kept_);
    recall_placements(board, NoMarks{});
    do {
      sweep(board, NoMarks{});
    } while (!is_empty(board.undecided()));
    assert(count_lanes(board.solved()) == kept_);
  }

  Workspace& work_;
  int kept_ = 0;
  bool has_twins_ = false;
  std::uint32_t roots_[kLanes];
  NodeRows rows_;
};

}  // namespace bitdoku::engine::BITDOKU_BUILD
