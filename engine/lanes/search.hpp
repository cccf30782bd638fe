// The scalar side of the lane engine: a depth-first search in every lane, a node each in a round.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/rules.hpp"
#include "core/search.hpp"
#include "lanes/board.hpp"

namespace bitdoku::engine::lanes {

// A puzzle, and how far its search has come.
struct Root {
  enum class State : std::uint8_t { kOpen, kSatisfied, kTimedOut, kAbandoned };

  const Puzzle* puzzle;
  Cells* solution;  // gets the smallest of those counted; null if none is wanted
  double seconds_left;
  std::uint64_t count = 0;
  std::uint32_t dead_ends = 0;  // since the last solution
  State state = State::kOpen;   // after a pass, kOpen means that every solution is counted
};

struct Pass {
  Branching branching;
  std::uint64_t limit;
  std::uint32_t patience;  // dead ends in a row, after which a root is abandoned
  bool is_timed;
};

class Search {
 public:
  explicit Search(std::unique_ptr<Board> board);

  void run(const Tables& tables, const Pass& pass, std::span<Root> roots);

  Effort effort() const { return effort_; }

 private:
  // Its stack is the nodes from `bottom` to `top`, a level apart. The top one is in the round.
  struct Lane {
    Root* root = nullptr;  // null while it is idle
    Candidates* bottom = nullptr;
    Candidates* top = nullptr;
  };

  bool fill_lanes();
  void start(int lane, Root& root);
  void share_work();
  void follow(Lane& lane, Verdict verdict);
  void count_solution(Root& root, const Candidates* node) const;
  void charge(double seconds);

  std::unique_ptr<Board> board_;
  std::vector<Lane> lanes_;
  Round round_{};
  Effort effort_;

  // Level by level, so that the deep levels are memory that is never touched.
  std::unique_ptr<Candidates[]> stacks_;
  std::array<Candidates, kMostCells> idle_node_{};

  // Of the current pass.
  Pass pass_{};
  std::span<Root> waiting_;
  int side_ = 0;
  int cells_ = 0;
  std::size_t node_size_ = 0;
  std::size_t level_size_ = 0;
};

}  // namespace bitdoku::engine::lanes
