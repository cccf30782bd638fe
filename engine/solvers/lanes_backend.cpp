// The lane engine as a back end, with `propagate` behind it for the puzzles that it gives up.
#include <algorithm>
#include <optional>
#include <vector>

#include "lanes/search.hpp"
#include "rules/catalog.hpp"
#include "rules/sums.hpp"
#include "solvers/backend.hpp"
#include "solvers/layout.hpp"
#include "solvers/rule_of_45.hpp"

namespace bitdoku::engine {
namespace {

using lanes::Root;

// In dead ends without a solution. Either takes a few milliseconds: a search in order has one lane
// to itself at worst, and any other soon has them all.
constexpr std::uint32_t kPatience = 20'000;
constexpr std::uint32_t kPatienceInOrder = 200;

// A hard Killer is large rather than unlucky, and `propagate` would be ten times as slow on it.
constexpr std::uint32_t kPatienceWithSums = 200'000;

// The cages, and the sums that the rule of 45 derives from them.
void add_sums(const Layout& layout, lanes::Tables& tables) {
  constexpr int kFarthestTotal = 1000;  // no grid reaches it, and it fits in a lane
  Model model{layout.shape, layout.peers_of};
  for (const Clue& clue : layout.clues) clue.constraint->post(clue, model);
  for (const auto& [added, subtracted, total, is_distinct] : equations_of(model.sums, layout)) {
    if (added.empty() && total == 0) continue;
    if (is_distinct) {
      const std::span all = combinations(static_cast<int>(added.size()), total);
      tables.add_cage(added, {all.begin(), std::ranges::lower_bound(all, 1 << layout.shape.side)});
    } else {
      tables.balances.push_back({{added.begin(), added.end()},
                                 {subtracted.begin(), subtracted.end()},
                                 std::clamp(total, -kFarthestTotal, kFarthestTotal)});
    }
  }
}

class LanesBackend final : public Backend {
 public:
  explicit LanesBackend(Isa isa) : search_(lanes::make_board(isa)), isa_(isa) {}

  void solve(std::span<const Puzzle* const> puzzles, const Goal& goal, std::span<Outcome> outcomes,
             std::span<Cells> solutions) override {
    adopt(puzzles.front()->rules);
    roots_.resize(puzzles.size());
    for (std::size_t index = 0; index < puzzles.size(); ++index) {
      Cells* const solution = goal.wanted == Wanted::kCountOnly ? nullptr : &solutions[index];
      roots_[index] = {puzzles[index], solution, goal.timeout_seconds};
    }
    const std::uint64_t limit = std::max<std::uint64_t>(goal.limit, 1);
    const std::uint32_t patience = tables_->cages.empty() ? kPatience : kPatienceWithSums;
    search_.run(*tables_, {lanes::Branching::kBest, limit, patience, goal.timeout_seconds > 0},
                roots_);
    if (goal.wanted == Wanted::kSmallestSolution) find_smallest(goal);

    for (std::size_t index = 0; index < puzzles.size(); ++index) {
      const Root& root = roots_[index];
      outcomes[index] = root.state == Root::State::kAbandoned
                            ? hand_over(root, goal)
                            : Outcome{root.count, root.state == Root::State::kTimedOut};
    }
  }

  // A solution that has been visited cannot be taken back, so the search could not be handed over.
  void enumerate(std::span<const Puzzle* const> puzzles, const Goal& goal,
                 std::span<Outcome> outcomes, const Solver::Visitor& visit) override {
    fallback().enumerate(puzzles, goal, outcomes, visit);
  }

  Effort effort() const override {
    Effort effort = search_.effort();
    return fallback_ ? effort += fallback_->effort() : effort;
  }

 private:
  void adopt(const Rules& rules) {
    if (tables_ && rules == rules_) return;
    const Layout layout(rules);
    tables_.emplace(rules.shape.side, layout.groups);
    rules_ = rules;
    add_sums(layout, *tables_);
  }

  // A root whose solutions were all counted has its smallest already.
  void find_smallest(const Goal& goal) {
    const auto has_more = [](const Root& root) { return root.state == Root::State::kSatisfied; };
    in_order_.clear();
    for (const Root& root : roots_) {
      if (has_more(root)) in_order_.push_back({root.puzzle, root.solution, root.seconds_left});
    }
    search_.run(*tables_,
                {lanes::Branching::kFirstCell, 1, kPatienceInOrder, goal.timeout_seconds > 0},
                in_order_);
    auto second = in_order_.begin();
    for (Root& root : roots_) {
      if (!has_more(root)) continue;
      root.state = second->state;
      root.seconds_left = second++->seconds_left;
    }
  }

  // It starts afresh, in the time that is left.
  Outcome hand_over(const Root& root, Goal goal) {
    goal.timeout_seconds = root.seconds_left;
    Outcome outcome{};
    fallback().solve({&root.puzzle, 1}, goal, {&outcome, 1},
                     {root.solution, root.solution != nullptr ? 1U : 0U});
    outcome.count = std::max(outcome.count, root.count);
    return outcome;
  }

  Backend& fallback() {
    if (!fallback_) fallback_ = kPropagateBackend.make(isa_);
    return *fallback_;
  }

  lanes::Search search_;
  Isa isa_;
  std::unique_ptr<Backend> fallback_;
  Rules rules_;
  std::optional<lanes::Tables> tables_;
  std::vector<Root> roots_;
  std::vector<Root> in_order_;
};

std::string_view beyond_lanes(const Rules& rules) {
  if (rules.shape.side > lanes::kWidestSide) return "grids above 16x16";
  for (const Clue& clue : rules.clues) {
    const bool is_small_cage =
        clue.constraint == &kCage && rules.shape.side <= lanes::kWidestSideWithSums;
    if (!is_only_distinct(clue) && !is_small_cage) return clue.constraint->title;
  }
  return "";
}

}  // namespace

const BackendEntry kLanesBackend = {
    .engine = EngineKind::kLanes,
    .obstacle = beyond_lanes,
    .make = [](Isa isa) -> std::unique_ptr<Backend> { return std::make_unique<LanesBackend>(isa); },
};

}  // namespace bitdoku::engine
