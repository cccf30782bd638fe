// Trial and error over singles, as Denis Berthier defines T&E(n).
//
// A trial of depth 1 assumes a candidate and places singles; if that ends in a contradiction, the
// candidate is removed. A trial of depth n may use trials of depth n - 1 under its assumption. A
// trial that happens to solve the puzzle proves nothing, so no luck is involved.
#pragma once

#include <vector>

#include "analysis/trial_lanes.hpp"
#include "analysis/worksheet.hpp"

namespace bitdoku::engine {

// One for each thread. Sheets must have no single left, and `solution` must be their only one: it
// saves trying the candidates that no trial can remove.
class TrialSolver {
 public:
  struct Refutation {
    Candidate candidate;
    int depth = 0;
  };

  // The least depth of trials that solves the sheet.
  int depth_needed(Worksheet sheet, const Grid& solution);

  // A candidate of an unsolved sheet that a trial of the least possible depth removes.
  Refutation shallowest_refutation(const Worksheet& sheet, const Grid& solution);

 private:
  // Applies singles and trials up to `depth` until nothing changes. False on a contradiction.
  bool settle(Worksheet& sheet, int depth, const Grid& spared);
  bool settle_at_depth_one(Worksheet& sheet, const Grid& spared);
  bool refutes(Worksheet sheet, Candidate trial, int depth);

  TrialLanes lanes_;
};

}  // namespace bitdoku::engine
