#include "analysis/givens.hpp"

namespace bitdoku::engine {

Givens::Givens(const Grid& puzzle, const Grid& solution)
    : candidates_(CandidateSet::everything()), solution_(solution) {
  for (int cell = 0; cell < kCells; ++cell) {
    cells_of_[solution[cell] - 1] |= only_cell(cell);
    if (puzzle[cell] != 0) restore(cell);
  }
}

Grid Givens::puzzle() const {
  Grid puzzle{};
  for_each_bit(given_, [&](int cell) { puzzle[cell] = solution_[cell]; });
  return puzzle;
}

void Givens::remove(int cell) {
  units_with_[solution_[cell] - 1] &= ~kGeometry.cell_unit_bits[cell];
  candidates_.add(cell, CandidateSet::kAllDigits);
  given_ &= ~only_cell(cell);
  --count_;
}

void Givens::restore(int cell) {
  units_with_[solution_[cell] - 1] |= kGeometry.cell_unit_bits[cell];
  candidates_.keep_only(cell, only_digit(solution_[cell]));
  given_ |= only_cell(cell);
  ++count_;
}

// The tests are gathered into masks, not branched on one by one: none of them is predictable.
Givens::Need Givens::need_without_search(int cell) const {
  const int own = solution_[cell] - 1;
  const CellSet closed = given_ | cells_of_units(units_with_[own]);  // to the cell's digit
  const CellSet elsewhere = kGeometry.peer_set[cell] & ~closed;
  unsigned closed_units = 0;
  for (const int unit : kGeometry.cell_units[cell]) {
    closed_units += (kGeometry.unit_set[unit] & elsewhere) == 0 ? 1 : 0;
  }
  if (closed_units != 0) return Need::kRedundant;  // a hidden single

  unsigned allowed = 0;
  unsigned swappable = 0;  // the peers with that digit could all take the cell's
  const CellSet closed_peers = kGeometry.peer_set[cell] & closed;
  for (int index = 0; index < kSide; ++index) {
    allowed |= static_cast<unsigned>((units_with_[index] & kGeometry.cell_unit_bits[cell]) == 0)
               << index;
    swappable |= static_cast<unsigned>((cells_of_[index] & closed_peers) == 0) << index;
  }
  if (allowed == 1U << own) return Need::kRedundant;  // a naked single

  for (swappable &= ~(1U << own); swappable != 0; swappable &= swappable - 1) {
    if (can_swap_digits(cell, lowest_digit(swappable))) return Need::kNeeded;
  }
  return Need::kUnknown;
}

// Changing the cell to the other digit forces the opposite change in its peers, and so on. If that
// never reaches a given, it makes a rival.
bool Givens::can_swap_digits(int cell, int other_digit) const {
  CellSet unchanged =
      (cells_of_[solution_[cell] - 1] | cells_of_[other_digit - 1]) ^ only_cell(cell);
  for (CellSet pending = only_cell(cell); pending != 0;) {
    const CellSet forced = kGeometry.peer_set[lowest_bit(pending)] & unchanged;
    if ((forced & given_) != 0) return false;
    unchanged ^= forced;
    pending = (pending & (pending - 1)) | forced;
  }
  return true;
}

}  // namespace bitdoku::engine
