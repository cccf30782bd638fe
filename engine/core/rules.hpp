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

namespace engine {
struct Constraint;
}

// One use of a constraint: a cage, a thermometer, or the anti-knight rule. What its cells and
// values mean is up to the constraint; rules/catalog.hpp lists them.
struct Clue {
  const engine::Constraint* constraint = nullptr;
  std::vector<int> cells;
  std::vector<int> values;

  friend bool operator==(const Clue&, const Clue&) = default;
};

struct Rules {
  Shape shape;                 // a jigsaw is a Latin square, with its regions among the clues
  bool main_diagonal = false;  // r1c1 to the opposite corner holds each digit once
  bool anti_diagonal = false;
  std::vector<Clue> clues;

  bool has_extras() const { return main_diagonal || anti_diagonal || !clues.empty(); }
  bool is_classic() const { return shape == Shape{} && !has_extras(); }

  friend bool operator==(const Rules&, const Rules&) = default;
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

// Rows, then columns, boxes and diagonals. Those that clues add are in solvers/layout.hpp.
std::vector<Unit> units_of(const Rules& rules);

}  // namespace bitdoku
