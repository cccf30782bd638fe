// Houses and unequal pairs, laid out for the loops of the lane engine.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace bitdoku::engine::lanes {

// The digits that a cell may hold: bit d - 1 stands for digit d.
using Candidates = std::uint16_t;

inline constexpr int kWidestSide = 16;
inline constexpr int kMostCells = kWidestSide * kWidestSide;

// Above 9x9, a cage has too many combinations to try them all.
inline constexpr int kWidestSideWithSums = 9;
inline constexpr int kMostCellsWithSums = kWidestSideWithSums * kWidestSideWithSums;

// Further houses are treated as unequal pairs, and rules with more segments get none. Either only
// costs search.
inline constexpr int kMostHouses = 96;
inline constexpr int kMostSegments = 1024;

// Some cells of a house: those that it shares with one other house, or those left over.
//
//   row 1    | a a a | b b b | c c c |     three segments, which make one split of the row
//   box 1    | a a a |                     the same three cells are the twin segment, in box 1
//            | d d d |
//            | e e e |
struct Segment {
  std::uint16_t size;
  std::uint16_t twin;  // or the number of segments, for cells left over
};

// Different digits with a known sum: a Killer's cage, or what cages leave over of some houses.
struct Cage {
  // A house that has two of its cells or more.
  struct Overlap {
    std::vector<std::uint8_t> rest_of_cage;
    std::vector<std::uint8_t> rest_of_house;
  };

  std::vector<std::uint8_t> cells;
  std::span<const Candidates> combinations;  // the sets of digits that have the sum
  std::vector<Overlap> overlaps;
};

// The digits in `added`, less those in `subtracted`, come to `total`. They may repeat.
struct Balance {
  std::vector<std::uint8_t> added;
  std::vector<std::uint8_t> subtracted;
  int total;
};

struct Tables {
  // The cells of a group hold different digits. A group of `side` cells is a house, and every cell
  // must lie in one.
  Tables(int side, std::span<const std::vector<int>> groups);

  void add_cage(const std::vector<int>& members, std::span<const Candidates> combinations);

  int side;
  int cells;
  int house_count = 0;
  std::vector<std::uint8_t> house_cells;  // `side` for each house

  // For each cell, up to four of its houses; `house_count` stands for none.
  std::vector<std::array<std::uint16_t, 4>> houses_of;

  // For each cell in turn, the cells that must differ from it and share no house with it.
  std::vector<std::uint8_t> unequal_cells;
  std::vector<std::uint8_t> unequal_counts;

  // Each split divides a house into segments. All three lists are in the same order.
  std::vector<std::uint8_t> split_sizes;
  std::vector<Segment> segments;
  std::vector<std::uint8_t> segment_cells;

  std::vector<Cage> cages;
  std::vector<Balance> balances;  // they only save search: the cages and houses imply them
};

}  // namespace bitdoku::engine::lanes
