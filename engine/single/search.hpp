// The SingleSolver of one build: a depth-first search with a budget of nodes.
#pragma once

#include "single/branching.hpp"

namespace bitdoku::engine::single::BITDOKU_BUILD {

class Search final : public SingleSolver {
 public:
  using Count = std::optional<std::uint64_t>;

  Count solve(const Grid& puzzle, const Goal& goal, std::uint64_t most_nodes,
              Grid& solution) override {
    read_marks(puzzle, marks_);
    return serve(goal, most_nodes, solution);
  }

  Count solve(const CandidateSet& root, const Goal& goal, std::uint64_t most_nodes,
              Grid& solution) override {
    read_marks(root, marks_);
    return serve(goal, most_nodes, solution);
  }

  std::uint64_t nodes() const override { return nodes_; }

 private:
  enum class Rule : std::uint8_t { kMostCuts, kFirstCell };

  // A path splits each of 54 digits in bands at most five times; or, cell by cell, leaves at most
  // 8 + 7 + ... + 1 alternatives in each row.
  static constexpr int kDeepestStack = 36 * kSide + 1;

  Count serve(const Goal& goal, std::uint64_t most_nodes, Grid& solution) {
    budget_ = most_nodes;
    const std::uint64_t limit = std::max<std::uint64_t>(goal.limit, 1);
    const Count count = search<Rule::kMostCuts>(limit);
    if (!count || *count == 0 || goal.wanted == Wanted::kCountOnly) return count;

    const bool may_have_smaller = *count > 1 || limit == 1;
    if (goal.wanted == Wanted::kSmallestSolution && may_have_smaller) {
      if (!search<Rule::kFirstCell>(1)) return std::nullopt;
    }
    write_solution(solved_, solution);
    return count;
  }

  template <Rule kRule>
  [[gnu::noinline]] Count search(std::uint64_t limit) {
    const Trio anywhere = {kAllDigits, kAllDigits, kAllDigits};
    Node node = {anywhere, anywhere};
    Node* top = stack_;
    for (std::uint64_t count = 0; budget_ != 0;) {
      --budget_, ++nodes_;
      if (!propagate(node, marks_)) {
        if (top == stack_) return count;
      } else if (is_empty(node.open())) {
        solved_ = node;
        if (++count == limit || top == stack_) return count;
      } else if (kRule == Rule::kMostCuts) {
        split_at_most_cuts(node, marks_, *top++);
        continue;
      } else {
        top = split_at_first_cell(node, marks_, top);
      }
      assert(top <= stack_ + kDeepestStack);
      node = *--top;
    }
    return std::nullopt;
  }

  Marks marks_;
  Node solved_;
  Node stack_[kDeepestStack];
  std::uint64_t budget_ = 0, nodes_ = 0;
};

}  // namespace bitdoku::engine::single::BITDOKU_BUILD
