// The branching rule for a stubborn root.
//
// Such a root has a small contradiction in a corner that the usual rule never looks at, while the
// rest of the grid has countless ways to go. This rule tries every variable, and comes to prefer
// those whose branches fail: the idea of dom/wdeg (Boussemart, Hemery, Lecoutre and Sais).
#pragma once

#include "bitslice/split.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

class Learner {
 public:
  void forget() {
    std::fill_n(tries_, kVariables, 0);
    std::fill_n(failures_, kVariables, 0);
  }

  // Overwrites the notes of the lanes.
  void choose(const Plane& lanes, NodeRows& rows) {
    float weights[kVariables];
    for (int i = 0; i < kVariables; ++i) weights[i] = (failures_[i] + 1) / (tries_[i] + 2);
    for_each_lane(lanes, [&](unsigned lane) {
      Node node;
      rows[lane].get(node);
      const int variable = chosen_[lane] = heaviest(node, weights);
      rows[lane].note(0) = note_for(variable / kSide, variable % kSide);
      ++tries_[variable];
    });
    branched_ = lanes;
  }

  // After the round that follows choose().
  void learn(const Plane& dead) {
    for_each_lane(branched_ & dead, [&](unsigned lane) { ++failures_[chosen_[lane]]; });
  }

 private:
  static int heaviest(const Node& node, const float (&weights)[kVariables]) {
    // By how many configurations are left.
    constexpr float kShare[kConfigurations + 1] = {0, 0, 1 / 2.F, 1 / 3.F, 1 / 4.F, 0, 1 / 6.F};
    int best = 0;
    float most = 0;
    for (int band = 0; band < kBands; ++band) {
      BITDOKU_UNROLL for (int digit = 0; digit < kSide; ++digit) {
        const int left =
            std::popcount(node.bands[band] >> kConfigurations * digit & kAllConfigurations);
        const float score = weights[kSide * band + digit] * kShare[left];
        best = score > most ? kSide * band + digit : best;
        most = std::max(most, score);
      }
    }
    return best;
  }

  Plane branched_;
  float tries_[kVariables];
  float failures_[kVariables];
  std::uint8_t chosen_[kLanes];
};

}  // namespace bitdoku::engine::BITDOKU_BUILD
