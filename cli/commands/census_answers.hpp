// How `bitdoku census` writes what it has counted.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "census/colorings.hpp"
#include "census/counting.hpp"
#include "census/puzzles.hpp"
#include "shim.hpp"

namespace bitdoku::cli {

struct CensusAnswer {
  std::string text;
  std::string json;
};

CensusAnswer grids_answer(const Shape& shape, bool is_distinct, BigCount count);
CensusAnswer puzzles_answer(const Shape& shape, const std::vector<PuzzleCount>& counts);
CensusAnswer puzzles_answer(const Shape& shape, const PuzzleEstimates& estimates,
                            std::uint64_t samples, std::uint64_t seed);
CensusAnswer colorings_answer(const Shape& shape, const ChromaticPolynomial& polynomial,
                              std::optional<std::uint32_t> colors);

}  // namespace bitdoku::cli
