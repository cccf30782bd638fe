// The classic 9x9 grid and its geometry.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace bitdoku {

inline constexpr int kSide = 9;
inline constexpr int kCells = 81;

// Row-major. A cell holds its digit, 1 to 9, or 0 for a blank. Arrays of grids are dense.
using Grid = std::array<std::uint8_t, kCells>;

constexpr int row_of(int cell) { return cell / kSide; }
constexpr int column_of(int cell) { return cell % kSide; }
constexpr int box_of(int cell) { return cell / 27 * 3 + cell % kSide / 3; }

int count_clues(const Grid& grid);

// "r1c1" for cell 0.
std::string cell_name(int cell, int side = kSide);

std::string to_string(const Grid& grid, char blank = '.');

// For literals: exactly 81 of "123456789.0", or it throws Error. Files go through io/formats.
Grid grid_from_string(std::string_view text);

}  // namespace bitdoku
