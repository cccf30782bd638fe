// The units and peers of the classic grid, as tables and as sets of cells.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/grid.hpp"

namespace bitdoku::engine {

// Bit c stands for cell c.
using CellSet = __uint128_t;

constexpr CellSet only_cell(int cell) { return CellSet{1} << cell; }

// In a mask of digits, bit d - 1 stands for digit d.
constexpr unsigned only_digit(int digit) { return 1U << (digit - 1); }
constexpr int lowest_digit(unsigned digits) { return std::countr_zero(digits) + 1; }

constexpr int lowest_bit(unsigned bits) { return std::countr_zero(bits); }
constexpr int lowest_bit(CellSet cells) {
  const auto low = static_cast<std::uint64_t>(cells);
  return low != 0 ? std::countr_zero(low)
                  : 64 + std::countr_zero(static_cast<std::uint64_t>(cells >> 64));
}

template <class Bits, class Visit>
constexpr void for_each_bit(Bits bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(lowest_bit(bits));
}

// For nine bits. Baseline x86-64 has no instruction for it, and std::popcount becomes a call.
inline int count_of(unsigned nine_bits) {
  static constexpr auto kCounts = [] {
    std::array<std::uint8_t, 1 << kSide> counts{};
    for (unsigned bits = 0; bits < counts.size(); ++bits) counts[bits] = std::popcount(bits);
    return counts;
  }();
  return kCounts[nine_bits];
}

// Units are numbered as in units_of(): rows, then columns, then boxes.
inline constexpr int kFirstRow = 0;
inline constexpr int kFirstColumn = kSide;
inline constexpr int kFirstBox = 2 * kSide;
inline constexpr int kUnitCount = 3 * kSide;

struct Geometry {
  static constexpr int kPeerCount = 20;

  std::array<std::array<std::uint8_t, kSide>, kUnitCount> unit_cells{};  // ascending
  std::array<CellSet, kUnitCount> unit_set{};
  std::array<std::array<std::uint8_t, 3>, kCells> cell_units{};
  std::array<unsigned, kCells> cell_unit_bits{};
  std::array<std::array<std::uint8_t, kPeerCount>, kCells> peer_cells{};
  std::array<CellSet, kCells> peer_set{};
  std::array<std::array<CellSet, 1 << kSide>, 3> union_of{};  // [rows, columns, boxes][which]

  constexpr Geometry() {
    std::array<int, kUnitCount> filled{};
    for (int cell = 0; cell < kCells; ++cell) {
      cell_units[cell][0] = kFirstRow + row_of(cell);
      cell_units[cell][1] = kFirstColumn + column_of(cell);
      cell_units[cell][2] = kFirstBox + box_of(cell);
      for (const int unit : cell_units[cell]) {
        unit_cells[unit][filled[unit]++] = cell;
        unit_set[unit] |= only_cell(cell);
        cell_unit_bits[cell] |= 1U << unit;
      }
    }
    for (int cell = 0; cell < kCells; ++cell) {
      for (const int unit : cell_units[cell]) peer_set[cell] |= unit_set[unit] & ~only_cell(cell);
      int count = 0;
      for_each_bit(peer_set[cell], [&](int peer) { peer_cells[cell][count++] = peer; });
    }
    for (int kind = 0; kind < 3; ++kind) {
      for (unsigned which = 1; which < 1 << kSide; ++which) {
        union_of[kind][which] =
            union_of[kind][which & (which - 1)] | unit_set[kSide * kind + lowest_bit(which)];
      }
    }
  }
};

inline constexpr Geometry kGeometry;

// Bit u of `units` stands for unit u.
constexpr CellSet cells_of_units(unsigned units) {
  return kGeometry.union_of[0][units & 0x1ff] |
         kGeometry.union_of[1][units >> kFirstColumn & 0x1ff] |
         kGeometry.union_of[2][units >> kFirstBox];
}

}  // namespace bitdoku::engine
