#pragma once

#include <vector>

#include "analysis/trial_lanes.hpp"
#include "core/grid.hpp"

namespace bitdoku::engine {

// A quick and finely graded stand-in for a rating, for a climb to follow. One for each thread.
class ResistanceMeter {
 public:
  // The false candidates that outlast each of a few rounds of trials, added up.
  int measure(const Grid& puzzle, const Grid& solution);

 private:
  TrialLanes lanes_;
  std::vector<Candidate> trials_;
};

}  // namespace bitdoku::engine
