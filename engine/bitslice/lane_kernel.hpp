// Schedules searches on the lanes.
#pragma once

#include "bitslice/board.hpp"
#include "bitslice/transpose.hpp"

namespace bitdoku::BITDOKU_BUILD {

class LaneKernel final : public Kernel {
 public:
  void solve(std::span<const Grid> puzzles, const Goal& goal, std::span<Outcome> outcomes,
             std::span<Grid> solutions) override {
    std::vector<CandidateSet> roots(puzzles.size());
    for (std::size_t i = 0; i < roots.size(); ++i) {
      const Grid& puzzle = puzzles[i];
      if (*std::max_element(puzzle.begin(), puzzle.end()) <= 9) roots[i] = CandidateSet::of(puzzle);
    }
    solve(roots, goal, outcomes, solutions);
  }

  void solve(std::span<const CandidateSet> roots, const Goal& goal, std::span<Outcome> outcomes,
             std::span<Grid> solutions) override {
    search(roots, goal, outcomes, [&](std::size_t root, const CandidateSet& node) {
      if (goal.wanted != Wanted::kCountOnly && outcomes[root].count == 1) {
        solutions[root] = grid_of(node);
      }
    });
    if (goal.wanted == Wanted::kSmallestSolution) lower(roots, goal, outcomes, solutions);
  }

  void enumerate(std::span<const CandidateSet> roots, const Goal& goal, std::span<Outcome> outcomes,
                 const Visitor& visit) override {
    search(roots, goal, outcomes,
           [&](std::size_t root, const CandidateSet& node) { visit(root, grid_of(node)); });
  }

  Effort effort() const override { return effort_; }

 private:
  using Clock = std::chrono::steady_clock;
  using NodeVisitor = std::function<void(std::size_t, const CandidateSet&)>;

  struct Search {
    std::vector<CandidateSet> stack;
    std::size_t root = 0;
    double seconds = 0;
  };

  static Grid grid_of(const CandidateSet& node) {
    Grid grid;
    for (int cell = 0; cell < kCells; ++cell) grid[cell] = 1 + std::countr_zero(node.digits(cell));
    return grid;
  }

  // Cell by cell, looks for a solution with the same start and a lower digit.
  void lower(std::span<const CandidateSet> roots, const Goal& goal, std::span<Outcome> outcomes,
             std::span<Grid> solutions) {
    std::vector<std::pair<std::size_t, int>> pending, asked;
    for (std::size_t i = 0; i < roots.size(); ++i) {
      const std::uint64_t count = outcomes[i].count;
      if (!outcomes[i].timed_out && (count > 1 || count == goal.limit)) pending.emplace_back(i, 0);
    }
    while (!pending.empty()) {
      std::vector<CandidateSet> questions;
      asked.clear();
      for (auto [i, cell] : pending) {
        const auto lower = [&, root = i](int at) { return (1U << (solutions[root][at] - 1)) - 1; };
        while (cell < kCells && (roots[i].digits(cell) & lower(cell)) == 0) ++cell;
        if (cell == kCells) continue;
        CandidateSet& question = questions.emplace_back(roots[i]);
        for (int before = 0; before < cell; ++before) question.keep_only(before, lower(before) + 1);
        question.keep_only(cell, lower(cell));
        asked.emplace_back(i, cell);
      }
      std::vector<Outcome> answers(questions.size());
      search(questions, {.limit = 1, .timeout_seconds = goal.timeout_seconds}, answers,
             [&](std::size_t k, const CandidateSet& node) {
               solutions[asked[k].first] = grid_of(node);
             });
      pending.clear();
      for (std::size_t k = 0; k < asked.size(); ++k) {
        outcomes[asked[k].first].timed_out = answers[k].timed_out;
        if (answers[k].timed_out) continue;
        pending.emplace_back(asked[k].first, asked[k].second + (answers[k].count == 0));
      }
    }
  }

  static void branch(CandidateSet& node, Search& search) {
    int best = -1, fewest = 10;
    for (int cell = 0; cell < kCells && fewest > 2; ++cell) {
      const int count = std::popcount(node.digits(cell));
      if (count > 1 && count < fewest) fewest = count, best = cell;
    }
    if (best >= 0) {
      const unsigned lowest = node.digits(best) & -node.digits(best);
      search.stack.emplace_back(node).remove(best, lowest);
      node.keep_only(best, lowest);
    }
    search.stack.push_back(node);
  }

  int fill_lanes() {
    int used = 0;
    for (int before = -1; before != used;) {
      before = used;
      for (Search& search : searches_) {
        if (used == kLanes || search.stack.empty()) continue;
        rows_[used] = search.stack.back();
        search.stack.pop_back();
        owners_[used++] = &search;
      }
    }
    return used;
  }

  void search(std::span<const CandidateSet> roots, const Goal& goal, std::span<Outcome> outcomes,
              const NodeVisitor& found) {
    for (Search& search : searches_) search.stack.clear();
    for (std::size_t next = 0;;) {
      for (Search& search : searches_) {
        if (!search.stack.empty() && outcomes[search.root].count >= goal.limit)
          search.stack.clear();
        if (!search.stack.empty() && goal.timeout_seconds > 0 &&
            search.seconds > goal.timeout_seconds) {
          outcomes[search.root].timed_out = true;
          search.stack.clear();
        }
        if (!search.stack.empty() || next == roots.size()) continue;
        search.stack.push_back(roots[next]);
        search.seconds = 0;
        outcomes[search.root = next++] = {};
      }
      const int used = fill_lanes();
      if (used == 0) return;
      const Clock::time_point start = Clock::now();
      rows_to_planes(rows_, board_.candidate);
      board_.propagate();
      planes_to_rows(board_.candidate, rows_);
      const double share = std::chrono::duration<double>(Clock::now() - start).count() / used;
      effort_ += {static_cast<std::uint64_t>(used), kLanes};
      for (int lane = used - 1; lane >= 0; --lane) {
        Search& search = *owners_[lane];
        search.seconds += share;
        if (!has_lane(board_.alive, lane) || outcomes[search.root].count >= goal.limit) continue;
        if (has_lane(board_.any_open, lane)) {
          branch(rows_[lane], search);
        } else {
          ++outcomes[search.root].count;
          found(search.root, rows_[lane]);
        }
      }
    }
  }

  Board board_;
  CandidateSet rows_[kLanes];
  Search searches_[kLanes];
  Search* owners_[kLanes];
  Effort effort_;
};

}  // namespace bitdoku::BITDOKU_BUILD
