// Puzzles of any size and variant. The rules are described here once, for every engine.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/grid.hpp"

namespace bitdoku {

// Bit d - 1 stands for digit d.
using DigitSet = std::uint64_t;
inline constexpr int kLargestSide = 64;

// Row-major, like Grid: 1 to side, or 0 for a blank.
using Cells = std::vector<std::uint8_t>;

struct Shape {
  int side = kSide;
  int box_rows = 3;  // both 0 for a Latin square
  int box_columns = 3;

  int cells() const { return side * side; }
  bool has_boxes() const { return box_rows != 0; }
  DigitSet all_digits() const { return ~DigitSet{0} >> (kLargestSide - side); }

  static Shape boxed(int rows, int columns) { return {rows * columns, rows, columns}; }
  static Shape latin(int side) { return {side, 0, 0}; }

  friend bool operator==(const Shape&, const Shape&) = default;
};

// Killer: the cells hold different digits, which add up to `sum`. A sum of 0 is not stated.
struct Cage {
  std::vector<int> cells;
  int sum = 0;
};

// The digits between the lowest and the highest digit of a row or column add up to `sum`.
struct Sandwich {
  bool is_row = true;
  int index = 0;
  int sum = 0;
};

struct Rules {
  Shape shape;
  bool main_diagonal = false;  // r1c1 to the opposite corner holds each digit once
  bool anti_diagonal = false;
  std::vector<Cage> cages;
  std::vector<Sandwich> sandwiches;

  bool has_sums() const { return !cages.empty() || !sandwiches.empty(); }
  bool is_classic() const {
    return shape == Shape{} && !main_diagonal && !anti_diagonal && !has_sums();
  }
};

struct Puzzle {
  Rules rules;
  Cells givens;
  std::vector<DigitSet> pencilmarks;  // for each cell, or empty: every digit is allowed everywhere

  // What the cell may hold, by its given and its pencilmarks alone.
  DigitSet allowed(int cell) const {
    const DigitSet marks = pencilmarks.empty() ? rules.shape.all_digits() : pencilmarks[cell];
    return givens[cell] == 0 ? marks : marks & DigitSet{1} << (givens[cell] - 1);
  }

  static Puzzle classic(const Grid& grid) { return {.givens = Cells(grid.begin(), grid.end())}; }
};

// Cells that hold every digit exactly once.
struct Unit {
  std::string name;  // "row 1", "column 2", "box 3", "the main diagonal"
  std::vector<int> cells;
};

// Rows, then columns, boxes and diagonals.
std::vector<Unit> units_of(const Rules& rules);

}  // namespace bitdoku
