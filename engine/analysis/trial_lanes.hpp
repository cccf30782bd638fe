#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "analysis/worksheet.hpp"

namespace bitdoku::engine {

// Tries many candidates of one worksheet at once, each in a bit of a vector, and follows naked and
// hidden singles from each. The kernel cannot do this: it also uses locked candidates.
//
// Every lane starts from the same sheet, so there are planes only for the marks that it still has
// (about 200 of 729), and nothing is transposed.
class TrialLanes {
 public:
  // Those of `trials` that end in a contradiction. The result lasts until the next call.
  std::span<const Candidate> refuted(const Worksheet& sheet, std::span<const Candidate> trials);

 private:
  using Plane = std::uint64_t __attribute__((vector_size(16)));
  static constexpr std::size_t kLanes = 8 * sizeof(Plane);
  static constexpr int kChoiceCount = kCells + kUnitCount * kSide;

  struct Mark {
    Plane possible;
    Plane placed;
  };

  // Marks of which exactly one is true: those of a cell, or of a digit in a unit.
  struct Choice {
    std::uint16_t size;
    std::array<std::uint16_t, kSide> marks;
  };

  void lay_out(const Worksheet& sheet);
  void try_together(std::span<const Candidate> trials);
  template <int size>
  void sweep(Plane& dead, Plane& changed);

  std::array<std::array<std::uint16_t, kSide>, kCells> mark_at_;  // [cell][digit - 1]
  std::vector<Mark> marks_;
  std::array<Choice, kChoiceCount> choices_;
  std::array<std::vector<std::uint16_t>, kSide + 1> choices_of_size_;
  std::vector<Candidate> refuted_;
};

}  // namespace bitdoku::engine
