#include "analysis/worksheet.hpp"

namespace bitdoku::engine {

Worksheet::Worksheet(const Grid& puzzle) : digits_(puzzle), blanks_(kCells - count_clues(puzzle)) {
  for (int cell = 0; cell < kCells; ++cell) {
    const unsigned given = 1U << puzzle[cell] >> 1;
    for (const int unit : kGeometry.cell_units[cell]) written_[unit] |= given;
  }
  for (int cell = 0; cell < kCells; ++cell) {
    unsigned marks = puzzle[cell] == 0 ? CandidateSet::kAllDigits : 0;
    for (const int unit : kGeometry.cell_units[cell]) marks &= ~written_[unit];
    marks_[cell] = marks;
  }
}

Worksheet::Tally Worksheet::tally(int unit) const {
  Tally tally{.written = written_[unit]};
  for (const int cell : kGeometry.unit_cells[unit]) {
    tally.twice |= tally.once & marks_[cell];
    tally.once |= marks_[cell];
  }
  return tally;
}

void Worksheet::place(Candidate candidate) {
  const unsigned digit = only_digit(candidate.digit);
  digits_[candidate.cell] = candidate.digit;
  marks_[candidate.cell] = 0;
  --blanks_;
  for (const int unit : kGeometry.cell_units[candidate.cell]) written_[unit] |= digit;
  for (const int peer : kGeometry.peer_cells[candidate.cell]) marks_[peer] &= ~digit;
}

bool Worksheet::place_naked_singles() {
  for (int before = -1; before != blanks_ && !is_solved();) {
    before = blanks_;
    for (int cell = 0; cell < kCells; ++cell) {
      const unsigned marks = marks_[cell];
      if (((marks & (marks - 1)) | digits_[cell]) != 0) continue;
      if (marks == 0) return false;
      place({cell, lowest_digit(marks)});
    }
  }
  return true;
}

bool Worksheet::place_singles() {
  for (int before = -1; before != blanks_ && !is_solved();) {
    if (!place_naked_singles()) return false;
    before = blanks_;
    for (int unit = 0; unit < kUnitCount; ++unit) {
      const Tally counts = tally(unit);
      if (counts.homeless() != 0) return false;
      if (counts.hidden_singles() == 0) continue;
      for (const int cell : kGeometry.unit_cells[unit]) {
        const unsigned hidden = marks_[cell] & counts.hidden_singles();
        if (hidden != 0) place({cell, lowest_digit(hidden)});
      }
    }
  }
  return true;
}

}  // namespace bitdoku::engine
