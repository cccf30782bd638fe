// The techniques of the scale in their order: the first that has a step gives the next one.
#pragma once

#include <vector>

#include "rating/dynamic_chains.hpp"
#include "rating/step.hpp"

namespace bitdoku::engine {

class Ladder {
 public:
  struct Question {
    const Pencilmarks& sheet;
    const Grid& solution;
    int reached;  // the rating so far
    int ceiling;
    DynamicChains::Effort effort;
  };

  // The easiest steps of the first technique that has any, and with them all its others that do not
  // raise the rating. None if they would pass the ceiling. They last until the next call.
  ErSteps& next_steps(const Question& question);

 private:
  struct Rung;

  bool climb(const Rung& rung, const Question& question);
  void search(Method method, const Question& question);
  Doubts doubts(const Question& question, bool only_on);

  ErSteps steps_;
  Patterns patterns_;
  Leads leads_;
  std::vector<Claim> doubts_;  // those that are "on" come first
  std::size_t doubts_on_ = 0;
  DynamicChains dynamic_;
};

}  // namespace bitdoku::engine
