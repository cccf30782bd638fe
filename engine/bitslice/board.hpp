// A search node in each lane, and the propagation that runs on all of them at once.
#pragma once

#include "bitslice/plane.hpp"

namespace bitdoku::BITDOKU_BUILD {

struct alignas(64) Board {
  Plane candidate[768];
  Plane several[kCells];
  Plane taken[kCells];
  Plane open[9][9];
  Plane alive, any_open;

  void forget_placements() {
    for (int cell = 0; cell < kCells; ++cell) {
      taken[cell] = Plane{};
      open[cell / 9][cell % 9] = ~Plane{};
    }
    alive = ~Plane{};
  }

  void scan_cells() {
    for (int cell = 0; cell < kCells; ++cell) {
      Plane one{}, two{};
      BITDOKU_UNROLL for (int digit = 0; digit < 9; ++digit) {
        const Plane here = candidate[9 * cell + digit] &=
            ~(taken[cell] & open[digit][box_of(cell)]);
        two |= one & here;
        one |= here;
      }
      several[cell] = two;
      alive &= one;
    }
  }

  static Plane filter_band(Plane* a, Plane* b, Plane* c) {
    const Plane t[3][3] = {{a[0], a[1], a[2]}, {b[0], b[1], b[2]}, {c[0], c[1], c[2]}};
    Plane* out[3] = {a, b, c};
    BITDOKU_UNROLL for (int k = 0; k < 9; ++k) {
      const int i = k / 3, j = k % 3;
      const int i1 = (i + 1) % 3, i2 = (i + 2) % 3, j1 = (j + 1) % 3, j2 = (j + 2) % 3;
      out[i][j] = t[i][j] & ((t[i1][j1] & t[i2][j2]) | (t[i1][j2] & t[i2][j1]));
    }
    return a[0] | a[1] | a[2];
  }

  void sweep_digit(int digit) {
    Plane across[9][3], down[9][3];
    for (int box = 0; box < 9; ++box) {
      Plane row[3] = {}, column[3] = {}, single_row[3] = {}, single_column[3] = {};
      BITDOKU_UNROLL for (int k = 0; k < 9; ++k) {
        const int i = k / 3, j = k % 3, cell = box / 3 * 27 + box % 3 * 3 + 9 * i + j;
        const Plane here = candidate[9 * cell + digit] &= ~(taken[cell] & open[digit][box]);
        row[i] |= here, column[j] |= here;
        single_row[i] |= here & ~several[cell], single_column[j] |= here & ~several[cell];
      }
      BITDOKU_UNROLL for (int i = 0; i < 3; ++i) {
        across[box][i] = row[i] & ~(single_row[(i + 1) % 3] | single_row[(i + 2) % 3]);
        down[box][i] = column[i] & ~(single_column[(i + 1) % 3] | single_column[(i + 2) % 3]);
      }
    }
    for (int k = 0; k < 3; ++k) {
      alive &= filter_band(across[3 * k], across[3 * k + 1], across[3 * k + 2]);
      alive &= filter_band(down[k], down[k + 3], down[k + 6]);
    }
    for (int box = 0; box < 9; ++box) {
      const Plane *row = across[box], *column = down[box];
      const Plane unplaced =
          two_of(row[0], row[1], row[2]) | two_of(column[0], column[1], column[2]);
      any_open |= open[digit][box] = unplaced;
      BITDOKU_UNROLL for (int k = 0; k < 9; ++k) {
        const int i = k / 3, j = k % 3, cell = box / 3 * 27 + box % 3 * 3 + 9 * i + j;
        taken[cell] |= (candidate[9 * cell + digit] &= row[i] & column[j]) & ~unplaced;
      }
    }
  }

  void propagate() {
    forget_placements();
    for (int sweep = 0; sweep < 3; ++sweep) {
      scan_cells();
      any_open = Plane{};
      for (int digit = 0; digit < 9; ++digit) sweep_digit(digit);
    }
    scan_cells();
  }
};

}  // namespace bitdoku::BITDOKU_BUILD
