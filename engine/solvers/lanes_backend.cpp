// The lane engine as a back end, with `propagate` behind it for the puzzles that it gives up.
#include <algorithm>
#include <optional>
#include <vector>

#include "lanes/search.hpp"
#include "solvers/backend.hpp"
#include "solvers/layout.hpp"

namespace bitdoku::engine {
namespace {

using lanes::Root;

// In dead ends without a solution. Either takes a few milliseconds: a search in order has one lane
// to itself at worst, and any other soon has them all.
constexpr std::uint32_t kPatience = 20'000;
constexpr std::uint32_t kPatienceInOrder = 200;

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
    search_.run(*tables_, {lanes::Branching::kBest, limit, kPatience, goal.timeout_seconds > 0},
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
    tables_.emplace(rules.shape.side, Layout(rules).groups);
    rules_ = rules;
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
  return rules.shape.side > lanes::kWidestSide ? "grids above 16x16" : beyond_units(rules);
}

}  // namespace

const BackendEntry kLanesBackend = {
    .engine = EngineKind::kLanes,
    .obstacle = beyond_lanes,
    .make = [](Isa isa) -> std::unique_ptr<Backend> { return std::make_unique<LanesBackend>(isa); },
};

}  // namespace bitdoku::engine
