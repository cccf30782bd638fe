#include "generate/resistance.hpp"

namespace bitdoku::engine {
namespace {

constexpr int kRounds = 3;

// Very hard puzzles have more false candidates than this once their singles are placed.
constexpr int kFewestWorthTrying = 130;

}  // namespace

int ResistanceMeter::measure(const Grid& puzzle, const Grid& solution) {
  Worksheet sheet(puzzle);
  int resistance = 0;
  for (int round = 0; round < kRounds; ++round) {
    sheet.place_singles();
    trials_.clear();
    for (int cell = 0; cell < kCells; ++cell) {
      for_each_bit(sheet.marks(cell) & ~only_digit(solution[cell]),
                   [&](int index) { trials_.push_back({cell, index + 1}); });
    }
    const int tried = static_cast<int>(trials_.size());
    if (round == 0 && tried < kFewestWorthTrying) return tried / 8;
    if (tried == 0) break;

    const auto refuted = lanes_.refuted(sheet, trials_);
    if (refuted.empty()) return resistance + (kRounds - round) * tried;
    resistance += tried - static_cast<int>(refuted.size());
    for (const Candidate& trial : refuted) sheet.remove(trial.cell, only_digit(trial.digit));
  }
  return resistance;
}

}  // namespace bitdoku::engine
