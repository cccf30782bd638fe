// Colour refinement. Every line, box and digit gets a colour that depends only on how the clues
// relate to one another, so an isomorphism carries the colours along. Where they tell the lines
// apart, sorting by colour puts every isomorph into the same order.
//
// The colours are hashes, but the result does not rest on them: it is always an isomorph of the
// grid, and a tie, by symmetry or by chance, happens to every isomorph and sends all to the minlex.
#include "canonical/representative.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>

#include "canonical/labels.hpp"
#include "canonical/minlex.hpp"

namespace bitdoku::engine {
namespace {

using Colour = std::uint32_t;
using Colours = std::array<Colour, kSide>;

// The first round only counts clues. The second settles most puzzles.
constexpr int kFewestRounds = 2;
constexpr int kMostRounds = 6;

constexpr Colour scramble(Colour colour) {
  const std::uint64_t product = std::uint64_t{colour + 0x9e3779b9} * (colour ^ 0x85ebca6b);
  return static_cast<Colour>(product ^ product >> 32);
}

struct Clue {
  std::uint8_t row;
  std::uint8_t column;
  std::uint8_t box;
  std::uint8_t digit;  // from 0
};

constexpr std::array<Clue, kCells> kClueAt = [] {
  std::array<Clue, kCells> clues{};
  for (int cell = 0; cell < kCells; ++cell) {
    clues[cell].row = row_of(cell);
    clues[cell].column = column_of(cell);
    clues[cell].box = box_of(cell);
  }
  return clues;
}();

// A bit for each given among `count` cells. It tests eight at a time: adding 15 carries any digit
// into bit 4 of its byte.
std::uint64_t occupied_cells(const Grid& grid, int first, int count) {
  constexpr std::uint64_t kLowBits = 0x0101010101010101;
  constexpr std::uint64_t kGatherLowBits = 0x0102040810204080;  // into the product's top byte
  std::uint64_t occupied = 0;
  for (int offset = 0; offset < count; offset += 8) {
    std::uint64_t cells = 0;
    std::memcpy(&cells, &grid[first + offset], std::min(8, count - offset));
    const std::uint64_t is_given = (cells + 15 * kLowBits) >> 4 & kLowBits;
    occupied |= is_given * kGatherLowBits >> 56 << offset;
  }
  return occupied;
}

class Clues {
 public:
  explicit Clues(const Grid& grid) {
    Clue* next = clues_.data();
    const auto add = [&](int first, int count) {
      for (auto cells = occupied_cells(grid, first, count); cells != 0; cells &= cells - 1) {
        const int cell = first + std::countr_zero(cells);
        *next = kClueAt[cell];
        next++->digit = grid[cell] - 1;
      }
    };
    add(0, 64);
    add(64, kCells - 64);
    count_ = next - clues_.data();
  }

  int size() const { return count_; }
  const Clue* begin() const { return clues_.data(); }
  const Clue* end() const { return clues_.data() + count_; }

 private:
  std::array<Clue, kCells> clues_;
  int count_;
};

// Rows and columns are treated alike, so transposing a grid only exchanges their colours.
struct Colouring {
  Colours rows{};
  Colours columns{};
  Colours boxes{};
  Colours digits{};
};

Colour band_colour(const Colours& lines, int band) {
  return lines[3 * band] + lines[3 * band + 1] + lines[3 * band + 2];
}

void blend_in_bands(Colours& lines) {
  for (int band = 0; band < 3; ++band) {
    const Colour shared = std::rotl(band_colour(lines, band), 11);
    for (int line = 3 * band; line < 3 * band + 3; ++line) {
      lines[line] = scramble(lines[line] + shared);
    }
  }
}

Colouring refined(const Colouring& old, const Clues& clues) {
  Colouring next;
  for (const Clue clue : clues) {
    const Colour colour =
        scramble(old.rows[clue.row] + old.columns[clue.column] + std::rotl(old.boxes[clue.box], 7) +
                 std::rotl(old.digits[clue.digit], 19));
    next.rows[clue.row] += colour;
    next.columns[clue.column] += colour;
    next.boxes[clue.box] += colour;
    next.digits[clue.digit] += colour;
  }
  blend_in_bands(next.rows);
  blend_in_bands(next.columns);
  return next;
}

// Where each of three colours comes in ascending order. Equal ones keep their order.
std::array<int, 3> ranks_of(Colour a, Colour b, Colour c) {
  return {(b < a) + (c < a), (a <= b) + (c < b), (a <= c) + (b <= c)};
}

// The place of each line, unless two tie. The order of two empty lines makes no difference.
std::optional<LineOrder> places_by_colour(const Colours& lines, unsigned occupied) {
  const std::array<Colour, 3> bands = {band_colour(lines, 0), band_colour(lines, 1),
                                       band_colour(lines, 2)};
  bool has_tie = bands[0] == bands[1] || bands[0] == bands[2] || bands[1] == bands[2];
  const auto band_ranks = ranks_of(bands[0], bands[1], bands[2]);
  LineOrder places;
  for (int band = 0; band < 3; ++band) {
    const int top = 3 * band;
    const auto ranks = ranks_of(lines[top], lines[top + 1], lines[top + 2]);
    for (int i = 0; i < 3; ++i) {
      const int line = top + i;
      const int other = top + (i + 1) % 3;
      has_tie |= lines[line] == lines[other] && (occupied & (1U << line | 1U << other)) != 0;
      places[line] = 3 * band_ranks[band] + ranks[i];
    }
  }
  if (has_tie) return std::nullopt;
  return places;
}

Colour total_of(const Colours& lines) {
  return band_colour(lines, 0) + band_colour(lines, 1) + band_colour(lines, 2);
}

// Moves the clues, and numbers the digits in the order of their first cells.
Grid rearranged(const Clues& clues, const LineOrder& rows, const LineOrder& columns,
                bool transposes) {
  const int row_step = transposes ? 1 : kSide;
  const int column_step = transposes ? kSide : 1;
  const auto cell_of = [&](const Clue& clue) {
    return rows[clue.row] * row_step + columns[clue.column] * column_step;
  };
  std::array<int, kSide> first_cells;
  first_cells.fill(kCells);
  for (const Clue clue : clues) {
    first_cells[clue.digit] = std::min(first_cells[clue.digit], cell_of(clue));
  }
  std::array<int, kSide> labels;
  labels.fill(1);
  for (const int other : first_cells) {
    for (int digit = 0; digit < kSide; ++digit) labels[digit] += other < first_cells[digit];
  }
  Grid grid{};
  for (const Clue clue : clues) grid[cell_of(clue)] = labels[clue.digit];
  return grid;
}

}  // namespace

Grid class_representative(const Grid& grid) {
  const Clues clues(grid);
  if (clues.size() == kCells) return minlex(grid);  // all lines of a solution look alike

  unsigned occupied_rows = 0;
  unsigned occupied_columns = 0;
  for (const Clue clue : clues) {
    occupied_rows |= 1U << clue.row;
    occupied_columns |= 1U << clue.column;
  }
  Colouring colours;
  for (int round = 1; round <= kMostRounds; ++round) {
    colours = refined(colours, clues);
    if (round < kFewestRounds) continue;
    const auto rows = places_by_colour(colours.rows, occupied_rows);
    const auto columns = places_by_colour(colours.columns, occupied_columns);
    const Colour row_total = total_of(colours.rows);
    const Colour column_total = total_of(colours.columns);
    if (rows && columns && row_total != column_total) {
      return rearranged(clues, *rows, *columns, column_total < row_total);
    }
  }
  return minlex(grid);
}

}  // namespace bitdoku::engine
