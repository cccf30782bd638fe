// The marks of a puzzle, seen four ways at once, so that no technique has to gather them.
//
// A choice is a set of marks of which exactly one is true: those of a cell, or those of a digit in
// a unit. Each mark is an option of four choices.
//
//   choice   0 ..... 80 | 81 ........ 161 | 162 .......... 242 | 243 ....... 323
//            cell         row, digit        column, digit        box, digit
//   bit      digit        column            row                  place in the box
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "analysis/geometry.hpp"
#include "analysis/worksheet.hpp"

namespace bitdoku::engine {

// A candidate as a number. `index` is the digit less one, here and below.
using Mark = std::uint16_t;
inline constexpr int kMarkCount = kCells * kSide;

constexpr Mark mark_at(int cell, int index) { return cell * kSide + index; }
constexpr int cell_of(Mark mark) { return mark / kSide; }
constexpr int index_of(Mark mark) { return mark % kSide; }
constexpr Candidate candidate_of(Mark mark) { return {cell_of(mark), index_of(mark) + 1}; }

inline constexpr int kChoiceCount = kCells + kUnitCount * kSide;

constexpr int choice_in(int unit, int index) { return kCells + unit * kSide + index; }
constexpr bool is_cell_choice(int choice) { return choice < kCells; }
constexpr int unit_of_choice(int choice) { return (choice - kCells) / kSide; }

struct ChoiceTable {
  struct Seat {
    std::uint16_t choice;
    std::uint16_t bit;
  };

  std::array<std::array<Seat, 4>, kMarkCount> seats{};  // in its cell, box, row and column
  std::array<std::array<Mark, kSide>, kChoiceCount> members{};

  constexpr ChoiceTable() {
    for (int mark = 0; mark < kMarkCount; ++mark) {
      const int cell = cell_of(mark), index = index_of(mark);
      const int row = row_of(cell), column = column_of(cell);
      const auto seat = [&](int which, int choice, int place) {
        seats[mark][which] = {std::uint16_t(choice), std::uint16_t(1 << place)};
        members[choice][place] = mark;
      };
      seat(0, cell, index);
      seat(1, choice_in(kFirstBox + box_of(cell), index), row % 3 * 3 + column % 3);
      seat(2, choice_in(kFirstRow + row, index), column);
      seat(3, choice_in(kFirstColumn + column, index), row);
    }
  }
};

inline constexpr ChoiceTable kChoices;

// Tests of nine bits that compile to vector code in Pencilmarks::where().
constexpr std::uint16_t without_lowest(std::uint16_t bits) { return bits & (bits - 1); }
inline constexpr auto kHasOne = [](std::uint16_t bits) -> bool {
  return (bits != 0) & (without_lowest(bits) == 0);
};
inline constexpr auto kHasTwo = [](std::uint16_t bits) { return kHasOne(without_lowest(bits)); };
inline constexpr auto kHasSeveral = [](std::uint16_t bits) { return without_lowest(bits) != 0; };
inline constexpr auto kHasMany = [](std::uint16_t bits) {
  return kHasSeveral(without_lowest(bits));
};

// A choice that has been made has no options: a placed digit is no mark.
class Pencilmarks {
 public:
  Pencilmarks() = default;

  explicit Pencilmarks(const Worksheet& sheet) : options_{} {
    for (int cell = 0; cell < kCells; ++cell) {
      for_each_bit(sheet.marks(cell), [&](int index) {
        for (const auto [choice, bit] : kChoices.seats[mark_at(cell, index)]) {
          options_[choice] |= bit;
        }
      });
    }
  }

  unsigned options(int choice) const { return options_[choice]; }
  unsigned marks(int cell) const { return options_[cell]; }
  unsigned places(int unit, int index) const { return options_[choice_in(unit, index)]; }
  bool has(Mark mark) const {
    const auto [cell, bit] = kChoices.seats[mark][0];
    return (options_[cell] & bit) != 0;
  }

  CellSet cells_with(int index) const {
    std::uint64_t upper = 0;
    for (int row = 0; row < 7; ++row) upper |= std::uint64_t{places(row, index)} << kSide * row;
    return upper | CellSet{places(7, index) | places(8, index) << kSide} << kSide * 7;
  }

  CellSet cells_with_any(unsigned digits) const {
    CellSet cells = 0;
    for_each_bit(digits, [&](int index) { cells |= cells_with(index); });
    return cells;
  }

  // Bit i: the options of choice `first` + i pass the test, for 81 choices.
  template <class Test>
  CellSet where(int first, Test test) const {
    std::array<std::uint8_t, kScanned> passed;
    for (int at = 0; at < kScanned; ++at) passed[at] = test(options_[first + at]);
    const auto eight = [&](int at) {
      std::uint64_t bytes = 0;
      std::memcpy(&bytes, &passed[at], sizeof bytes);
      return bytes * 0x0102040810204080 >> 56;  // gathers the lowest bit of each byte
    };
    std::uint64_t low = 0;
    for (int at = 0; at < 64; at += 8) low |= eight(at) << at;
    return CellSet{eight(64) | eight(72) << 8 | std::uint64_t{passed[80]} << 16} << 64 | low;
  }

  template <class Test>
  CellSet cells_where(Test test) const {
    return where(0, test);
  }

  template <class Test, class Visit>
  void for_each_choice(Test test, Visit visit) const {
    for (int first = 0; first < kChoiceCount; first += kCells) {
      for_each_bit(where(first, test), [&](int offset) { visit(first + offset); });
    }
  }

  template <class Visit>
  void for_each_option(int choice, Visit visit) const {
    for_each_bit(options(choice), [&](int place) { visit(kChoices.members[choice][place]); });
  }

  // The marks that share a choice with this one, a few of them twice. `first_seat` 1 leaves out
  // those of its cell. One loop serves all four choices, so that its end is mispredicted once.
  template <class Visit>
  void for_each_rival(Mark mark, int first_seat, Visit visit) const {
    const auto& seats = kChoices.seats[mark];
    std::uint64_t rivals = 0;
    for (int seat = 0; seat < 4; ++seat) {
      rivals |= std::uint64_t{options(seats[seat].choice) & ~seats[seat].bit} << 16 * seat;
    }
    for (rivals &= ~std::uint64_t{0} << 16 * first_seat; rivals != 0; rivals &= rivals - 1) {
      const unsigned at = std::countr_zero(rivals);
      visit(kChoices.members[seats[at / 16].choice][at % 16]);
    }
  }

  // Returns the options that are left.
  unsigned strike(ChoiceTable::Seat seat) { return options_[seat.choice] &= ~seat.bit; }
  void remove(Mark mark) {
    for (const auto seat : kChoices.seats[mark]) strike(seat);
  }

  // Makes the mark's four choices. Its rivals are still to be removed from their other choices.
  void choose(Mark mark) {
    for (const auto seat : kChoices.seats[mark]) options_[seat.choice] = 0;
  }
  void place(Mark mark) {
    for_each_rival(mark, 0, [this](Mark rival) { remove(rival); });
    choose(mark);
  }

  friend bool operator==(const Pencilmarks&, const Pencilmarks&) = default;

 private:
  static constexpr int kScanned = 96;  // 81, rounded up to whole vectors

  alignas(16) std::array<std::uint16_t, kChoiceCount + 20> options_;
};

}  // namespace bitdoku::engine
