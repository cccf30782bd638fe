#include "solvers/solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "core/error.hpp"
#include "solvers/backend.hpp"

namespace bitdoku::engine {
namespace {

// Puzzles go to the first that serves the chosen engine, takes their rules and likes their number.
constexpr std::array kBackends = {&kAdaptiveBackend,  &kBitsliceBackend,  &kLanesBackend,
                                  &kPropagateBackend, &kBacktrackBackend, &kDlxBackend,
                                  &kColoringBackend};

const Rules kClassicRules;

bool share_rules(std::span<const Puzzle* const> puzzles) {
  return std::ranges::all_of(puzzles.subspan(1), [&](const Puzzle* puzzle) {
    return puzzle->rules == puzzles.front()->rules;
  });
}

// Some puzzles of a call, which have the same rules.
struct Group {
  std::vector<std::size_t> indices;
  std::vector<const Puzzle*> puzzles;
};

// Classic puzzles all go together. For the others, a look at the latest few groups is enough to
// sort a mix of sizes, and takes linear time where each puzzle has rules of its own.
std::vector<Group> group_by_rules(std::span<const Puzzle* const> puzzles) {
  constexpr std::ptrdiff_t kGroupsCompared = 8;
  std::vector<Group> groups(1);
  for (std::size_t index = 0; index < puzzles.size(); ++index) {
    const Rules& rules = puzzles[index]->rules;
    auto group = groups.begin();
    if (!rules.is_classic()) {
      group = std::find_if(groups.end() - std::min(kGroupsCompared, std::ssize(groups) - 1),
                           groups.end(),
                           [&](const Group& other) { return other.puzzles[0]->rules == rules; });
      if (group == groups.end()) group = groups.emplace(group);
    }
    group->indices.push_back(index);
    group->puzzles.push_back(puzzles[index]);
  }
  if (groups.front().puzzles.empty()) groups.erase(groups.begin());
  return groups;
}

}  // namespace

EngineKind SolverChoice::engine_for(const Rules& rules) const {
  if (engine != EngineKind::kAuto) return engine;
  const auto takes = [&](const BackendEntry* entry) {
    return entry->engine != EngineKind::kAuto && entry->obstacle(rules).empty();
  };
  return (*std::ranges::find_if(kBackends, takes))->engine;
}

struct Solver::Backends {
  SolverChoice choice;
  std::array<std::unique_ptr<Backend>, kBackends.size()> made;

  // Where the user names an engine, a back end that takes the rules will do, liked or not.
  Backend& choose(const Rules& rules, std::size_t puzzles, const Goal& goal) {
    std::size_t chosen = kBackends.size();
    std::string_view obstacle;
    for (std::size_t index = 0; index < kBackends.size(); ++index) {
      const BackendEntry& entry = *kBackends[index];
      if (choice.engine != EngineKind::kAuto && choice.engine != entry.engine) continue;
      obstacle = entry.obstacle(rules);
      if (!obstacle.empty()) continue;
      chosen = index;
      if (entry.likes == nullptr || entry.likes(rules, puzzles, goal)) break;
    }
    if (chosen == kBackends.size()) {
      throw Error(
          fmt::format("the {} engine cannot take {}; the propagate and backtrack engines can",
                      kEngineNames[static_cast<std::size_t>(choice.engine)], obstacle));
    }
    if (!made[chosen]) made[chosen] = kBackends[chosen]->make(choice.isa);
    return *made[chosen];
  }

  Backend& choose(std::span<const Puzzle* const> puzzles, const Goal& goal) {
    return choose(puzzles.front()->rules, puzzles.size(), goal);
  }
};

Solver::Solver(const SolverChoice& choice) : backends_(new Backends{.choice = choice}) {}
Solver::~Solver() = default;

void Solver::solve(std::span<const Grid> puzzles, const Goal& goal, std::span<Outcome> outcomes,
                   std::span<Grid> solutions) {
  if (puzzles.empty()) return;
  backends_->choose(kClassicRules, puzzles.size(), goal)
      .solve_grids(puzzles, goal, outcomes, solutions);
}

void Solver::solve(std::span<const Puzzle* const> puzzles, const Goal& goal,
                   std::span<Outcome> outcomes, std::span<Cells> solutions) {
  if (puzzles.empty()) return;
  if (share_rules(puzzles)) {
    backends_->choose(puzzles, goal).solve(puzzles, goal, outcomes, solutions);
    return;
  }
  for (const Group& group : group_by_rules(puzzles)) {
    const std::size_t size = group.puzzles.size();
    std::vector<Outcome> results(size);
    std::vector<Cells> grids(goal.wanted == Wanted::kCountOnly ? 0 : size);
    backends_->choose(group.puzzles, goal).solve(group.puzzles, goal, results, grids);
    for (std::size_t at = 0; at < size; ++at) {
      outcomes[group.indices[at]] = results[at];
      if (!grids.empty() && results[at].count > 0) solutions[group.indices[at]].swap(grids[at]);
    }
  }
}

void Solver::enumerate(std::span<const Puzzle* const> puzzles, const Goal& goal,
                       std::span<Outcome> outcomes, const Visitor& visit) {
  for (const Group& group : group_by_rules(puzzles)) {
    std::vector<Outcome> results(group.puzzles.size());
    const auto pass_on = [&](std::size_t at, std::span<const std::uint8_t> solution) {
      visit(group.indices[at], solution);
    };
    backends_->choose(group.puzzles, goal).enumerate(group.puzzles, goal, results, pass_on);
    for (std::size_t at = 0; at < results.size(); ++at) outcomes[group.indices[at]] = results[at];
  }
}

Effort Solver::effort() const {
  Effort effort;
  for (const std::unique_ptr<Backend>& backend : backends_->made) {
    if (backend) effort += backend->effort();
  }
  return effort;
}

}  // namespace bitdoku::engine
