#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/bytes.hpp"
#include "core/rules.hpp"
#include "rules/digits.hpp"
#include "solvers/layout.hpp"

namespace bitdoku::engine {

// The digit may still go in the cell.
struct Placement {
  std::uint16_t cell;
  std::uint16_t digit;
};

// The candidates of a grid as bitboards, seen from both sides. An item is a choice that must be
// made exactly once, and its mask has a bit for each way that is left:
//
//   item = cell                                bit i: the cell may hold digit i + 1
//   item = cells + unit * side + digit - 1     bit i: the digit may go in the unit's i-th cell
//
// So naked and hidden singles are one rule: a mask with one bit. Every removal is on a trail, which
// serves to undo it and to tell the slower rules what has changed.
class Board {
 public:
  struct Mark {
    std::size_t removals;
    int open_cells;
  };

  // The layout must outlive its use.
  void prepare(const Layout& layout);

  // Call settle() next.
  void reset(const Puzzle& puzzle);

  void remove(int cell, DigitSet digits) {
    for (const int digit : Digits(masks_[cell] & digits)) remove_candidate(cell, digit);
  }
  void keep_only(int cell, DigitSet digits) { remove(cell, ~digits); }

  // One of these cells holds the digit, so it leaves the rest of every unit that has them all.
  void confine(int digit, std::span<const int> cells);

  // Applies singles and locked candidates until nothing changes. False on a contradiction.
  bool settle();

  // The item that the last settle() found without a candidate.
  std::optional<int> failed_item() const { return failed_item_; }

  // Only a settled board can be marked.
  Mark mark() const { return {removals_, open_cells_}; }
  void undo(Mark mark);
  std::span<const Placement> trail() const { return {trail_.data(), removals_}; }

  const Layout& layout() const { return *layout_; }
  int item_count() const { return static_cast<int>(masks_.size()); }
  int item_of(int unit, int digit) const { return cells_ + unit * side_ + digit - 1; }
  std::uint64_t mask(int item) const { return masks_[item]; }
  DigitSet digits(int cell) const { return masks_[cell]; }
  std::span<const int> open_cells() const { return std::span(cell_order_).first(open_cells_); }

  // What a bit of an item's mask stands for.
  Placement candidate_of(int item, int bit) const {
    const auto small = [](int value) { return static_cast<std::uint16_t>(value); };
    if (item < cells_) return {small(item), small(bit + 1)};
    const UnitDigit& about = unit_digits_[item - cells_];
    return {small(cell_at(about.unit, bit)), about.digit};
  }

 private:
  // A cell's place in one of its units.
  struct Seat {
    std::uint64_t bit;
    int unit;
    int item_base;  // plus a digit is the item of that digit in the unit
  };
  struct Seats {
    std::array<Seat, Layout::kMostUnitsOfCell> seats;
    int count;

    const Seat* begin() const { return seats.data(); }
    const Seat* end() const { return seats.data() + count; }
  };
  struct UnitDigit {
    std::uint16_t unit;
    std::uint16_t digit;
  };
  // Where a unit shares several cells with another: a line with a box.
  struct Crossing {
    std::uint64_t own_rest = ~std::uint64_t{0};  // the places outside the shared cells
    std::uint64_t other_rest = 0;
    int other = 0;
  };

  int cell_at(int unit, int place) const { return unit_cells_[unit * side_ + place]; }

  void index_geometry();
  void index_crossings(int unit);
  void remove_candidate(int cell, int digit);
  void remove_from_unit(int unit, int digit, std::uint64_t places);
  void fill(Placement candidate);
  bool fill_singles();
  void lock_candidates(Placement removed);

  const Layout* layout_ = nullptr;
  std::vector<std::vector<int>> indexed_units_;
  int side_ = 0;
  int cells_ = 0;
  std::vector<Seats> seats_;                        // for each cell
  std::vector<UnitDigit> unit_digits_;              // for each item past the cells
  std::vector<std::uint16_t> unit_cells_;           // for each place of each unit
  std::vector<std::array<Crossing, 2>> crossings_;  // likewise

  std::vector<std::uint64_t> masks_;
  RawVector<Placement> trail_;
  std::size_t removals_ = 0;
  std::size_t removals_locked_ = 0;  // how many lock_candidates() has seen
  RawVector<int> singles_;           // items that are down to one bit or none, still to be filled
  std::size_t single_count_ = 0;
  std::optional<int> failed_item_;
  bool is_fresh_ = false;  // not settled since reset()

  // The open cells come first. A filled cell is swapped behind them, so undoing is one assignment.
  std::vector<int> cell_order_;
  std::vector<int> rank_of_cell_;
  int open_cells_ = 0;
};

}  // namespace bitdoku::engine
