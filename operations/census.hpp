#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include "census/colorings.hpp"
#include "census/grids.hpp"
#include "census/puzzles.hpp"
#include "operations/run/context.hpp"

namespace bitdoku::ops {

// Its one input, if it has any, is a grid. `read.box` and `read.latin` state the shape.
struct CensusRequest : Request {
  enum class Question : std::uint8_t { kGrids, kPuzzles, kColorings };
  static constexpr std::array<std::string_view, 3> kQuestionNames = {"grids", "puzzles",
                                                                     "colorings"};
  static constexpr std::uint64_t kFewestSamples = 100;  // for the total's interval to mean anything

  Question question = Question::kGrids;
  int size = 0;                     // cells in a row; 0 leaves it to the box or the grid
  bool is_distinct = false;         // of grids: count essentially different ones
  std::uint64_t samples = 100'000;  // of puzzles above 4x4, which are estimated
  std::uint64_t seed = 0;
};

struct Census {
  Shape shape;
  std::variant<engine::BigCount, std::vector<engine::PuzzleCount>, engine::PuzzleEstimates,
               engine::ChromaticPolynomial>
      answer;
};

// See docs/census.md.
Census census(const CensusRequest& request, const Context& context);

}  // namespace bitdoku::ops
