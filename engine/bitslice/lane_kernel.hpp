// The Kernel of one build: turns each request into passes of the search.
#pragma once

#include "bitslice/search.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

// Roots that the kernel makes for itself, each on behalf of a root of the caller's task.
class FollowUps {
 public:
  void add(std::uint32_t owner, const Grid& grid) {
    owners_.push_back(owner), grids_.push_back(grid);
  }
  void add(std::uint32_t owner, const CandidateSet& set) {
    owners_.push_back(owner), sets_.push_back(set);
  }
  void clear() { owners_.clear(), grids_.clear(), sets_.clear(); }

  std::size_t size() const { return owners_.size(); }
  std::uint32_t owner(std::size_t index) const { return owners_[index]; }
  bool is_solved(std::size_t index) const { return outcomes_[index].count != 0; }
  const Grid& solution(std::size_t index) const { return solutions_[index]; }

  CandidateSet candidates(std::size_t index) const {
    return sets_.empty() ? CandidateSet::of(grids_[index]) : sets_[index];
  }

  // Has `search` look for one solution of each, in the time that its owner has left.
  template <class Run>
  void solve(const Task& owners, Wanted wanted, Run search) {
    outcomes_.resize(size());
    solutions_.resize(wanted == Wanted::kCountOnly ? 0 : size());
    std::vector<double> granted;
    if (owners.has_timeout()) {
      for (const std::uint32_t owner : owners_) granted.push_back(owners.seconds_left[owner]);
    }
    std::vector<double> left = granted;
    search(Task{grids_, sets_, /*limit=*/1, outcomes_, left, solutions_});
    for (std::size_t i = 0; i < granted.size(); ++i) {
      owners.seconds_left[owner(i)] -= granted[i] - left[i];
      owners.outcomes[owner(i)].timed_out |= outcomes_[i].timed_out;
    }
  }

 private:
  std::vector<std::uint32_t> owners_;
  std::vector<Grid> grids_;
  std::vector<CandidateSet> sets_;
  RawVector<Outcome> outcomes_;
  RawVector<Grid> solutions_;
};

class LaneKernel final : public Kernel {
 public:
  void solve(std::span<const Grid> puzzles, const Goal& goal, std::span<Outcome> outcomes,
             std::span<Grid> solutions) override {
    serve({.grids = puzzles, .outcomes = outcomes, .solutions = solutions}, goal);
  }

  void solve(std::span<const CandidateSet> roots, const Goal& goal, std::span<Outcome> outcomes,
             std::span<Grid> solutions) override {
    serve({.sets = roots, .outcomes = outcomes, .solutions = solutions}, goal);
  }

  void enumerate(std::span<const CandidateSet> roots, const Goal& goal, std::span<Outcome> outcomes,
                 const Visitor& visit) override {
    serve({.sets = roots, .outcomes = outcomes, .visit = &visit},
          {goal.limit, Wanted::kCountOnly, goal.timeout_seconds});
  }

  Effort effort() const override { return search_.effort(); }

 private:
  // Bounds the memory that is kept for each root.
  static constexpr std::size_t kLargestPart = 1 << 16;

  // In dead ends. The hardest puzzles that people make meet about 70, and very few over 1000.
  static constexpr std::uint64_t kPatience = 1024;
  static constexpr std::uint64_t kPatienceInOrder = 24;

  void serve(Task whole, const Goal& goal) {
    const std::size_t size = whole.grids.size() + whole.sets.size();
    assert(whole.outcomes.size() >= size);
    assert(goal.wanted == Wanted::kCountOnly || whole.solutions.size() >= size);
    whole.limit = std::max<std::uint64_t>(goal.limit, 1);
    if (goal.wanted == Wanted::kCountOnly) whole.solutions = {};
    for (std::size_t first = 0; first < size; first += kLargestPart) {
      Task task = whole.part(first, std::min(kLargestPart, size - first));
      seconds_left_.assign(goal.timeout_seconds > 0 ? task.size() : 0, goal.timeout_seconds);
      task.seconds_left = seconds_left_;
      count(task);
      if (goal.wanted == Wanted::kSmallestSolution) find_smallest(task);
    }
  }

  void count(const Task& task) {
    search_.run(task, {Rule::kBest, kPatience});
    const std::vector<std::uint32_t> stubborn = search_.abandoned();
    for (const std::uint32_t root : stubborn) persist(task.part(root, 1));
  }

  // Every rule has its own rare bad grids. So a stubborn root gets all the lanes, and restarts
  // under each rule in turn, with ever more patience. A bad grid soon yields to learning, so a root
  // that does not is probably just large, and learning gets an ever smaller share.
  void persist(const Task& one) {
    const auto finishes = [&](Rule rule, std::uint64_t patience) {
      search_.run(one, {rule, patience});
      return search_.abandoned().empty();
    };
    search_.forget_lessons();
    for (std::uint64_t learning = kPatience, proving = 4 * kPatience;;
         learning *= 4, proving *= 16) {
      // Twice, because the first try chooses its top branches before it has learned much.
      for (int i = 0; i < 2; ++i) {
        if (finishes(Rule::kLearned, learning)) return;
      }
      if (finishes(Rule::kNarrowestBand, proving)) return;
    }
  }

  // A search cell by cell meets the smallest solution first, but can wander for ever in a part that
  // has none. When it does, the better rules find its first leftover that has a solution, and it
  // starts again from there.
  void find_smallest(const Task& task) {
    pending_.clear();
    for (std::uint32_t root = 0; root < task.size(); ++root) {
      const Outcome& outcome = task.outcomes[root];
      if (outcome.timed_out || outcome.count < std::min<std::uint64_t>(task.limit, 2)) continue;
      task.has_marks() ? pending_.add(root, task.sets[root]) : pending_.add(root, task.grids[root]);
    }
    while (pending_.size() != 0) {
      search_in_order(task);
      resume_from_leftovers(task);
    }
  }

  void search_in_order(const Task& task) {
    pending_.solve(task, Wanted::kAnySolution, [&](const Task& roots) {
      search_.run(roots, {Rule::kFirstCell, kPatienceInOrder});
    });
    for (std::size_t i = 0; i < pending_.size(); ++i) {
      if (pending_.is_solved(i)) task.solutions[pending_.owner(i)] = pending_.solution(i);
    }
  }

  void resume_from_leftovers(const Task& task) {
    leftovers_.clear();
    for (const auto& [index, node] : search_.leftovers()) {
      leftovers_.add(pending_.owner(index), node.candidates(pending_.candidates(index)));
    }
    leftovers_.solve(task, Wanted::kCountOnly, [&](const Task& roots) { count(roots); });
    pending_.clear();
    for (std::size_t i = 0; i < leftovers_.size(); ++i) {
      const std::uint32_t owner = leftovers_.owner(i);
      const bool resumed = pending_.size() != 0 && pending_.owner(pending_.size() - 1) == owner;
      if (leftovers_.is_solved(i) && !resumed && !task.outcomes[owner].timed_out) {
        pending_.add(owner, leftovers_.candidates(i));
      }
    }
  }

  Search search_;
  std::vector<double> seconds_left_;
  FollowUps pending_, leftovers_;
};

}  // namespace bitdoku::engine::BITDOKU_BUILD
