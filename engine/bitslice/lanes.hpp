// The scalar side of the search: each lane's node, the root that it serves, and its stack.
#pragma once

#include "bitslice/split.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

// A root that propagation alone did not decide.
struct alignas(64) Root {
  Node node;
  std::uint32_t index;
  bool stalled;  // it is ready to branch, and its notes say where
};

// Every operation takes a set of lanes and does the same to each, so no branch depends on a node.
class Lanes {
 public:
  // A path splits each variable at most five times; or, cell by cell, leaves at most 8 + 7 + ... +
  // 1 alternatives in each row.
  static constexpr int kDeepestStack = std::max(5 * kVariables, 36 * kSide);

  NodeRows& rows() { return rows_; }
  const Plane& busy() const { return busy_; }
  const std::uint32_t* roots() const { return roots_; }

  void clear() {
    busy_ = stacked_ = kNoLanes;
    std::fill_n(roots_, kLanes, 0);
  }

  // The lowest idle lanes, `count` of them at most.
  Plane idle(int count) const {
    const Plane all = ~busy_;
    if (count >= count_lanes(all)) return all;
    return lanes_where(all, [&](unsigned /*lane*/) { return count-- > 0; });
  }

  // Starts a search in each of the idle `lanes` from the Root that `next()` returns. Returns those
  // whose root is stalled.
  template <class Next>
  Plane start(const Plane& lanes, Next next) {
    busy_ |= lanes;
    return lanes_where(lanes, [&](unsigned lane) {
      const Root& root = next();
      begin(lane, root.node);
      roots_[lane] = root.index;
      return root.stalled;
    });
  }

  // The lanes go on with the top of their stacks, or fall idle.
  void backtrack(const Plane& lanes) {
    busy_ = and_not(busy_, and_not(lanes, stacked_));
    stacked_ ^= lanes_where(lanes & stacked_, [&](unsigned lane) {
      const Slot* top = tops_[lane] -= kLevel;
      rows_[lane].set(top->node);
      return top == bottoms_[lane];
    });
  }

  void stop(const Plane& lanes) {
    busy_ = and_not(busy_, lanes);
    stacked_ = and_not(stacked_, lanes);
  }

  // Splits the configurations of the variable in a note of each node. Inlined, the loop spills.
  [[gnu::noinline]] void branch_on_variable(const Plane& lanes, unsigned note) {
    stacked_ |= lanes;
    for_each_lane(lanes, [&](unsigned lane) {
      const NodeRows::Row row = rows_[lane];
      const Split split(row, note);
      Node& second = push(lane);
      row.get(second);
      second.bands[split.field.band] = split.second;
      row.set_word(split.field.offset, split.first);
    });
  }

  // Stacks a node for each digit of the cell in the notes, and goes on with the lowest.
  void branch_on_cell(const Plane& lanes) {
    stacked_ |= lanes_where(lanes, [&](unsigned lane) {
      const int cell = rows_[lane].note(0);
      Node parent;
      rows_[lane].get(parent);
      for (std::uint64_t digits = parent.digits_in(cell); digits != 0;) {
        const int shift = std::bit_width(digits) - 1;
        (push(lane) = parent).place(cell, shift);
        digits ^= std::uint64_t{1} << shift;
      }
      return tops_[lane] != bottoms_[lane];
    });
    backtrack(lanes);
  }

  // Idle lanes take the oldest nodes of the other stacks, which are the largest subtrees. Returns
  // whether any did.
  bool share_work() {
    std::uint16_t idle[kLanes];
    int idle_count = 0, used = 0;
    for_each_lane(~busy_, [&](unsigned lane) { idle[idle_count++] = lane; });
    while (used < idle_count && !is_empty(stacked_)) {
      stacked_ = lanes_where(stacked_, [&](unsigned donor) {
        if (used == idle_count) return true;
        const unsigned lane = idle[used++];
        begin(lane, bottoms_[donor]->node);
        bottoms_[donor] += kLevel;
        roots_[lane] = roots_[donor];
        return tops_[donor] != bottoms_[donor];
      });
    }
    if (used != 0) busy_ |= first_lanes(idle[used - 1] + 1);
    return used != 0;
  }

  // The lane's node, then its stack from the top: the order in which it would search them.
  template <class Visit>
  void for_each_pending(unsigned lane, Visit visit) {
    Node node;
    rows_[lane].get(node);
    visit(node);
    for (const Slot* top = tops_[lane]; top != bottoms_[lane];) visit((top -= kLevel)->node);
  }

 private:
  // A cache line.
  struct alignas(64) Slot {
    Node node;
  };

  // The stacks lie level by level, so that the deep levels are memory that is never touched. The
  // odd stride keeps a lane's levels out of each other's cache sets.
  static constexpr std::size_t kLevel = kLanes + 5;
  static constexpr std::size_t kSlots = (kDeepestStack + 1) * kLevel;

  void begin(unsigned lane, const Node& node) {
    rows_[lane].set(node);
    tops_[lane] = bottoms_[lane] = &stacks_[lane];
  }

  Node& push(unsigned lane) {
    assert(tops_[lane] < &stacks_[kDeepestStack * kLevel]);
    return std::exchange(tops_[lane], tops_[lane] + kLevel)->node;
  }

  NodeRows rows_;
  Plane busy_;
  Plane stacked_;  // the stack is not empty
  std::uint32_t roots_[kLanes];
  Slot* tops_[kLanes];
  Slot* bottoms_[kLanes];
  std::unique_ptr<Slot[]> stacks_ = std::make_unique_for_overwrite<Slot[]>(kSlots);
};

}  // namespace bitdoku::engine::BITDOKU_BUILD
