#include "vicinity/rectangles.hpp"

#include <array>
#include <cstdint>

namespace bitdoku::engine {
namespace {

// Between the two lines that start at the cells `one` and `other`, and go on in steps of kStep.
template <int kStep>
CellSet find_between(const Grid& free_digits, int one, int other) {
  std::array<std::uint8_t, kSide + 1> facing{};  // [a digit of the one line]
  for (int offset = 0; offset < kSide * kStep; offset += kStep) {
    facing[free_digits[one + offset]] = free_digits[other + offset];
  }
  facing[0] = kSide + 1;  // a given matches nothing
  unsigned places = 0;
  for (int place = 0; place < kSide; ++place) {
    const int digit = free_digits[one + place * kStep];
    const bool is_corner = facing[free_digits[other + place * kStep]] == digit;
    places |= static_cast<unsigned>(is_corner & (digit != 0)) << place;
  }
  CellSet corners = 0;
  for_each_bit(places, [&](int place) {
    corners |= only_cell(one + place * kStep) | only_cell(other + place * kStep);
  });
  return corners;
}

template <int kStep>
CellSet find_along(const Grid& free_digits) {
  constexpr int kNextLine = kSide / kStep;
  for (int line = 0; line < kSide; ++line) {
    const int partner = line % 3 == 2 ? line - 2 : line + 1;
    const CellSet corners = find_between<kStep>(free_digits, line * kNextLine, partner * kNextLine);
    if (corners != 0) return corners;
  }
  return 0;
}

}  // namespace

CellSet find_free_rectangle(const Grid& puzzle, const Grid& solution) {
  Grid free_digits;
  for (int cell = 0; cell < kCells; ++cell) free_digits[cell] = solution[cell] - puzzle[cell];
  const CellSet in_rows = find_along<1>(free_digits);
  return in_rows != 0 ? in_rows : find_along<kSide>(free_digits);
}

}  // namespace bitdoku::engine
