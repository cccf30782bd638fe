#include "analysis/givens.hpp"

namespace bitdoku {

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
  for (const int unit : kGeometry.cell_units[cell]) given_in_[unit] &= ~only_digit(solution_[cell]);
  candidates_.add(cell, CandidateSet::kAllDigits);
  given_ &= ~only_cell(cell);
  --count_;
}

void Givens::restore(int cell) {
  for (const int unit : kGeometry.cell_units[cell]) given_in_[unit] |= only_digit(solution_[cell]);
  candidates_.keep_only(cell, only_digit(solution_[cell]));
  given_ |= only_cell(cell);
  ++count_;
}

Givens::Need Givens::glance(int cell) const {
  unsigned others = CandidateSet::kAllDigits & ~only_digit(solution_[cell]);
  for (const int unit : kGeometry.cell_units[cell]) others &= ~given_in_[unit];
  if (others == 0 || is_hidden_single(cell)) return Need::kRedundant;
  for (; others != 0; others &= others - 1) {
    if (can_swap_digits(cell, lowest_digit(others))) return Need::kNeeded;
  }
  return Need::kUnknown;
}

bool Givens::is_hidden_single(int cell) const {
  CellSet closed = given_ | only_cell(cell);
  for_each_bit(given_ & cells_of_[solution_[cell] - 1],
               [&](int same) { closed |= kGeometry.peer_set[same]; });
  const auto is_closed = [&](int unit) { return (kGeometry.unit_set[unit] & ~closed) == 0; };
  const auto& units = kGeometry.cell_units[cell];
  return is_closed(units[0]) || is_closed(units[1]) || is_closed(units[2]);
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

}  // namespace bitdoku
