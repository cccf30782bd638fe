#include "analysis/trial.hpp"

#include "core/error.hpp"

namespace bitdoku::engine {
namespace {

constexpr Grid kNothingSpared{};

// Cells with the fewest marks come first: a removal there is the likeliest to place a digit.
std::vector<Candidate> trials_for(const Worksheet& sheet, const Grid& spared) {
  std::array<CellSet, kSide + 1> cells_by_count{};
  for (int cell = 0; cell < kCells; ++cell) {
    cells_by_count[count_of(sheet.marks(cell))] |= only_cell(cell);
  }
  std::vector<Candidate> trials;
  trials.reserve(256);
  for (int count = 1; count <= kSide; ++count) {
    for_each_bit(cells_by_count[count], [&](int cell) {
      const unsigned digits = sheet.marks(cell) & ~(1U << spared[cell] >> 1);
      for_each_bit(digits, [&](int index) { trials.push_back({cell, index + 1}); });
    });
  }
  return trials;
}

// Each level of a trial fills a cell, so only a false promise of uniqueness gets this far.
[[noreturn]] void fail_as_not_unique() {
  throw Error("only a puzzle with exactly one solution has a rating");
}

}  // namespace

bool TrialSolver::settle_at_depth_one(Worksheet& sheet, const Grid& spared) {
  while (sheet.place_singles()) {
    if (sheet.is_solved()) return true;
    const auto refuted = lanes_.refuted(sheet, trials_for(sheet, spared));
    if (refuted.empty()) return true;
    for (const Candidate& trial : refuted) sheet.remove(trial.cell, only_digit(trial.digit));
  }
  return false;
}

bool TrialSolver::settle(Worksheet& sheet, int depth, const Grid& spared) {
  if (!settle_at_depth_one(sheet, spared)) return false;
  for (bool changed = depth > 1; changed;) {
    changed = false;
    for (const Candidate& trial : trials_for(sheet, spared)) {
      if (!sheet.allows(trial) || !refutes(sheet, trial, depth)) continue;
      sheet.remove(trial.cell, only_digit(trial.digit));
      if (!settle_at_depth_one(sheet, spared)) return false;
      changed = true;
    }
  }
  return true;
}

// For depth 2 and up.
bool TrialSolver::refutes(Worksheet sheet, Candidate trial, int depth) {
  sheet.place(trial);
  return !settle(sheet, depth - 1, kNothingSpared);
}

int TrialSolver::depth_needed(Worksheet sheet, const Grid& solution) {
  int depth = 0;
  while (!sheet.is_solved()) {
    ++depth;
    if (depth > kCells || !settle(sheet, depth, solution)) fail_as_not_unique();
  }
  return depth;
}

TrialSolver::Refutation TrialSolver::shallowest_refutation(const Worksheet& sheet,
                                                           const Grid& solution) {
  const std::vector<Candidate> trials = trials_for(sheet, solution);
  const auto refuted = lanes_.refuted(sheet, trials);
  if (!refuted.empty()) return {refuted.front(), 1};
  for (int depth = 2; depth <= kCells; ++depth) {
    for (const Candidate& trial : trials) {
      if (refutes(sheet, trial, depth)) return {trial, depth};
    }
  }
  fail_as_not_unique();
}

}  // namespace bitdoku::engine
