// Runs a test on every build of the kernel that this CPU has.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "bitslice/kernel.hpp"

namespace bitdoku::test {

using namespace engine;

std::unique_ptr<Kernel> make_wide_kernel();
Outcome count_by_narrowest_band(const CandidateSet& root);

inline std::vector<std::string> build_names() {
  std::vector<std::string> names = {"wide"};
  for (const Isa isa : supported_isas()) names.emplace_back(name_of(isa));
  return names;
}

struct Answers {
  std::vector<Outcome> outcomes;
  std::vector<Grid> solutions;
};

// Exactly sized, so that the sanitizers see any access past the end.
template <class Engine, class Root>
Answers answers_of(Engine& engine, const std::vector<Root>& roots, const Goal& goal) {
  Answers answers{std::vector<Outcome>(roots.size(), {99, true}),
                  std::vector<Grid>(goal.wanted == Wanted::kCountOnly ? 0 : roots.size())};
  engine.solve(std::span(roots), goal, answers.outcomes, answers.solutions);
  return answers;
}

class EachBuild : public testing::TestWithParam<std::string> {
 protected:
  template <class Root = Grid>
  Answers solve(const std::vector<Root>& roots, const Goal& goal) {
    return answers_of(*kernel, roots, goal);
  }

  std::unique_ptr<Kernel> kernel =
      GetParam() == "wide" ? make_wide_kernel() : make_kernel(*isa_named(GetParam()));
};

}  // namespace bitdoku::test

#define BITDOKU_TEST_EACH_BUILD(suite)                                      \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(test::build_names()), \
                           [](const auto& build) { return build.param; })
