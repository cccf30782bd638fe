#include "analysis/plain_techniques.hpp"

#include <algorithm>
#include <bit>

#include "core/rules.hpp"

namespace bitdoku::test {
namespace {

// A filled cell is a cell with one mark.
using Marks = std::array<unsigned, kCells>;
using Nine = std::array<unsigned, kSide>;

const std::vector<Unit> kUnits = units_of({});

bool has(unsigned bits, int index) { return (bits >> index & 1) != 0; }

bool sees(int a, int b) {
  return a != b &&
         (row_of(a) == row_of(b) || column_of(a) == column_of(b) || box_of(a) == box_of(b));
}

// Where `size` rows of a 9x9 table of bits lie within `size` columns, the other rows lose those
// columns. bit(row, column) gives the cell and digit that the entry stands for.
template <class Bit>
void clear_around_blocks(Marks& marks, int size, Bit bit) {
  Nine table{};
  for (int entry = 0; entry < kCells; ++entry) {
    const auto [cell, index] = bit(entry / kSide, entry % kSide);
    if (has(marks[cell], index)) table[entry / kSide] |= 1U << entry % kSide;
  }
  for (unsigned rows = 1; rows < 512; rows = size == 1 ? rows * 2 : rows + 1) {
    if (std::popcount(rows) != size) continue;
    unsigned columns = 0;
    for (int row = 0; row < kSide; ++row) columns |= has(rows, row) ? table[row] : 0;
    if (std::popcount(columns) != size) continue;
    for (int row = 0; row < kSide; ++row) {
      for (unsigned lost = has(rows, row) ? 0 : table[row] & columns; lost != 0; lost &= lost - 1) {
        const auto [cell, index] = bit(row, std::countr_zero(lost));
        marks[cell] &= ~(1U << index);
      }
    }
  }
}

void naked(Marks& marks, int size) {
  for (const Unit& unit : kUnits) {
    clear_around_blocks(marks, size,
                        [&](int at, int index) { return std::pair(unit.cells[at], index); });
  }
}

void hidden(Marks& marks, int size) {
  for (const Unit& unit : kUnits) {
    clear_around_blocks(marks, size,
                        [&](int index, int at) { return std::pair(unit.cells[at], index); });
  }
}

void fish(Marks& marks, int size) {
  for (int index = 0; index < kSide; ++index) {
    clear_around_blocks(marks, size, [&](int a, int b) { return std::pair(kSide * a + b, index); });
    clear_around_blocks(marks, size, [&](int a, int b) { return std::pair(kSide * b + a, index); });
  }
}

// One of the `holders` has the digit, so a cell that sees them all has not.
void clear_cells_seeing(Marks& marks, const std::vector<int>& holders, unsigned digit) {
  for (int cell = 0; cell < kCells; ++cell) {
    if (std::all_of(holders.begin(), holders.end(), [&](int other) { return sees(cell, other); })) {
      marks[cell] &= ~digit;
    }
  }
}

void locked_candidates(Marks& marks) {
  for (const Unit& unit : kUnits) {
    for (int index = 0; index < kSide; ++index) {
      std::vector<int> holders = unit.cells;
      std::erase_if(holders, [&](int cell) { return !has(marks[cell], index); });
      clear_cells_seeing(marks, holders, 1U << index);
    }
  }
}

void wing(Marks& marks, bool pivot_has_z) {
  for (int pivot = 0; pivot < kCells; ++pivot) {
    for (int a = 0; a < kCells; ++a) {
      if (!sees(pivot, a) || std::popcount(marks[a]) != 2) continue;
      for (int b = 0; b < a; ++b) {
        const unsigned z = marks[a] & marks[b];
        const unsigned xy = marks[a] ^ marks[b];
        if (!sees(pivot, b) || std::popcount(z) != 1 || std::popcount(xy) != 2) continue;
        if (pivot_has_z && marks[pivot] == (xy | z)) clear_cells_seeing(marks, {a, b, pivot}, z);
        if (!pivot_has_z && marks[pivot] == xy) clear_cells_seeing(marks, {a, b}, z);
      }
    }
  }
}

bool is_broken(const Marks& marks) {
  return std::any_of(kUnits.begin(), kUnits.end(), [&](const Unit& unit) {
    unsigned digits = 0;
    for (const int cell : unit.cells) {
      if (marks[cell] == 0) return true;
      digits |= marks[cell];
    }
    return digits != 511;
  });
}

constexpr int kSingles = 2;
constexpr int kFirstTrial = 14;
void exhaust(Marks& marks, int level);

void try_each(Marks& marks, int inner_level) {
  for (int cell = 0; cell < kCells; ++cell) {
    for (int index = 0; index < kSide; ++index) {
      if (!has(marks[cell], index) || std::popcount(marks[cell]) == 1) continue;
      Marks assumed = marks;
      assumed[cell] = 1U << index;
      exhaust(assumed, inner_level);
      if (!is_broken(assumed)) continue;
      marks[cell] &= ~(1U << index);
      exhaust(marks, kSingles);
      if (is_broken(marks)) return;
    }
  }
}

void apply_once(Marks& marks, int level) {
  if (level >= kFirstTrial) {
    exhaust(marks, kSingles);
    try_each(marks, level == kFirstTrial ? kSingles : level - 1);
    return;
  }
  if (level >= 1) naked(marks, 1);
  if (level >= 2) hidden(marks, 1);
  if (level >= 3) locked_candidates(marks);
  for (int size = 2; size <= 4; ++size) {
    if (level >= 2 * size) naked(marks, size);
    if (level >= 2 * size + 1) hidden(marks, size);
  }
  if (level >= 10) fish(marks, 2);
  if (level >= 11) fish(marks, 3);
  if (level >= 12) wing(marks, false);
  if (level >= 13) wing(marks, true);
}

void exhaust(Marks& marks, int level) {
  for (Marks before{}; before != marks && !is_broken(marks);) {
    before = marks;
    apply_once(marks, level);
  }
}

}  // namespace

bool plainly_solves(const Grid& puzzle, int level) {
  Marks marks;
  for (int cell = 0; cell < kCells; ++cell) {
    marks[cell] = puzzle[cell] == 0 ? 511 : 1U << (puzzle[cell] - 1);
  }
  exhaust(marks, level);
  return std::all_of(marks.begin(), marks.end(), std::has_single_bit<unsigned>);
}

}  // namespace bitdoku::test
