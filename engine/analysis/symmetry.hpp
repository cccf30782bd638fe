// The symmetry of the pattern that a puzzle's givens make, whatever their digits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/grid.hpp"

namespace bitdoku::engine {

// The ten subgroups of the symmetries of a square.
enum class Symmetry : std::uint8_t {
  kNone,
  kRotate180,
  kRotate90,
  kLeftRight,     // the left half mirrors the right
  kTopBottom,     // the top half mirrors the bottom
  kDiagonal,      // mirrored in the diagonal through r1c1
  kAntidiagonal,  // mirrored in the other diagonal
  kBothAxes,
  kBothDiagonals,
  kDihedral,
};

inline constexpr std::array<std::string_view, 10> kSymmetryNames = {
    "none",     "rotate180",    "rotate90",  "left-right",     "top-bottom",
    "diagonal", "antidiagonal", "both-axes", "both-diagonals", "dihedral"};

constexpr std::string_view name_of(Symmetry symmetry) {
  return kSymmetryNames[static_cast<std::size_t>(symmetry)];
}

// The fullest symmetry that the givens have.
Symmetry symmetry_of(std::span<const std::uint8_t> givens, int side = kSide);

// The sets of cells that a symmetry maps onto one another, and so are given or blank together.
using Orbit = std::vector<std::uint8_t>;
std::vector<Orbit> orbits_of(Symmetry symmetry, int side = kSide);  // up to side 16

}  // namespace bitdoku::engine
