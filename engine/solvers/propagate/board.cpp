#include "solvers/propagate/board.hpp"

#include <algorithm>
#include <utility>

namespace bitdoku::engine {

void Board::index_geometry() {
  side_ = layout_->shape.side;
  cells_ = layout_->shape.cells();
  const int units = layout_->unit_count;
  seats_.assign(cells_, {});
  unit_digits_.clear();
  unit_cells_.clear();
  for (int unit = 0; unit < units; ++unit) {
    for (int place = 0; place < side_; ++place) {
      const int cell = layout_->groups[unit][place];
      Seats& seats = seats_[cell];
      seats.seats[seats.count++] = {std::uint64_t{1} << place, unit, item_of(unit, 0)};
      unit_cells_.push_back(static_cast<std::uint16_t>(cell));
      unit_digits_.push_back(
          {static_cast<std::uint16_t>(unit), static_cast<std::uint16_t>(place + 1)});
    }
  }
  crossings_.assign(unit_cells_.size(), {});
  for (int unit = 0; unit < units; ++unit) index_crossings(unit);

  masks_.resize(cells_ + unit_cells_.size());
  trail_.resize(static_cast<std::size_t>(cells_) * side_);
  singles_.resize(2 * masks_.size() + 1);  // each item at one bit and at none, and a scratch slot
  cell_order_.resize(cells_);
  rank_of_cell_.resize(cells_);
}

void Board::index_crossings(int unit) {
  std::vector<std::uint64_t> own_shared(layout_->unit_count);
  std::vector<std::uint64_t> other_shared(layout_->unit_count);
  for (int place = 0; place < side_; ++place) {
    for (const Seat& seat : seats_[cell_at(unit, place)]) {
      own_shared[seat.unit] |= std::uint64_t{1} << place;
      other_shared[seat.unit] |= seat.bit;
    }
  }
  for (int place = 0; place < side_; ++place) {
    int found = 0;
    for (const Seat& seat : seats_[cell_at(unit, place)]) {
      if (found == 2 || seat.unit == unit || !has_several(own_shared[seat.unit])) continue;
      crossings_[unit * side_ + place][found++] = {~own_shared[seat.unit], ~other_shared[seat.unit],
                                                   seat.unit};
    }
  }
}

void Board::prepare(const Layout& layout) {
  layout_ = &layout;
  const auto units = std::span(layout.groups).first(layout.unit_count);
  if (std::ranges::equal(units, indexed_units_)) return;
  indexed_units_.assign(units.begin(), units.end());
  index_geometry();
}

void Board::reset(const Puzzle& puzzle) {
  const Layout& layout = *layout_;
  std::ranges::fill(masks_, 0);
  const std::vector<DigitSet> given_in = digits_in_groups(layout, puzzle.givens);
  open_cells_ = 0;
  for (int cell = 0, filled = cells_; cell < cells_; ++cell) {
    const bool is_open = puzzle.givens[cell] == 0;
    DigitSet digits = puzzle.allowed(cell) & layout.shape.all_digits();
    if (is_open) {
      for (const int group : layout.groups_of[cell]) digits &= ~given_in[group];
    }
    masks_[cell] = digits;
    for (const int digit : Digits(digits)) {
      for (const Seat& seat : seats_[cell]) masks_[seat.item_base + digit] |= seat.bit;
    }
    rank_of_cell_[cell] = is_open ? open_cells_++ : --filled;
    cell_order_[rank_of_cell_[cell]] = cell;
  }

  removals_ = removals_locked_ = single_count_ = 0;
  for (int item = 0; item < item_count(); ++item) {
    singles_[single_count_] = item;
    single_count_ += !has_several(masks_[item]);
  }
  is_fresh_ = true;
}

// The hot spot. Whether a mask is down to one bit cannot be predicted, so nothing here branches on
// it: the item is always written to the stack, which grows only if it is.
void Board::remove_candidate(int cell, int digit) {
  std::uint64_t* const masks = masks_.data();
  int* top = singles_.data() + single_count_;
  const auto clear = [&](int item, std::uint64_t bit) {
    *top = item;
    top += !has_several(masks[item] ^= bit);
  };
  clear(cell, only(digit));
  for (const Seat& seat : seats_[cell]) clear(seat.item_base + digit, seat.bit);
  single_count_ = top - singles_.data();
  trail_[removals_++] = {static_cast<std::uint16_t>(cell), static_cast<std::uint16_t>(digit)};
}

void Board::remove_from_unit(int unit, int digit, std::uint64_t places) {
  for (places &= masks_[item_of(unit, digit)]; places != 0; places &= places - 1) {
    remove_candidate(cell_at(unit, first_bit(places)), digit);
  }
}

void Board::confine(int digit, std::span<const int> cells) {
  for (const Seat& first : seats_[cells.front()]) {
    std::uint64_t places = 0;
    const bool has_all = std::ranges::all_of(cells, [&](int cell) {
      const auto* seat = std::ranges::find(seats_[cell], first.unit, &Seat::unit);
      if (seat != seats_[cell].end()) places |= seat->bit;
      return seat != seats_[cell].end();
    });
    if (has_all) remove_from_unit(first.unit, digit, ~places);
  }
}

void Board::fill(Placement candidate) {
  const auto [cell, digit] = candidate;
  const int last = cell_order_[--open_cells_];
  std::swap(cell_order_[rank_of_cell_[cell]], cell_order_[open_cells_]);
  std::swap(rank_of_cell_[cell], rank_of_cell_[last]);

  keep_only(cell, only(digit));
  for (const Seat& seat : seats_[cell]) remove_from_unit(seat.unit, digit, ~seat.bit);
  if (layout_->group_count() == layout_->unit_count) return;
  for (const int cage : std::span(layout_->groups_of[cell]).subspan(seats_[cell].count)) {
    for (const int peer : layout_->groups[cage]) {
      if (peer != cell) remove(peer, only(digit));
    }
  }
}

bool Board::fill_singles() {
  for (std::size_t next = 0; next < single_count_; ++next) {
    const int item = singles_[next];
    if (masks_[item] == 0) {
      failed_item_ = item;
      return false;
    }
    const Placement single = candidate_of(item, first_bit(masks_[item]));
    if (rank_of_cell_[single.cell] < open_cells_) fill(single);
  }
  single_count_ = 0;
  return true;
}

// A digit that is left only where a unit crosses another leaves the rest of the other.
void Board::lock_candidates(Placement removed) {
  for (const Seat& seat : seats_[removed.cell]) {
    const std::uint64_t places = masks_[seat.item_base + removed.digit];
    if (!has_several(places)) continue;
    for (const Crossing& crossing : crossings_[seat.unit * side_ + first_bit(places)]) {
      if ((places & crossing.own_rest) != 0) continue;
      remove_from_unit(crossing.other, removed.digit, crossing.other_rest);
    }
  }
}

bool Board::settle() {
  failed_item_.reset();
  if (!fill_singles()) return false;
  // What the givens removed is on no trail.
  if (std::exchange(is_fresh_, false)) {
    for (const int cell : open_cells()) {
      for (const int digit : Digits(masks_[cell])) lock_candidates(candidate_of(cell, digit - 1));
    }
    if (!fill_singles()) return false;
  }
  while (removals_locked_ < removals_ && open_cells_ > 0) {
    lock_candidates(trail_[removals_locked_++]);
    if (single_count_ > 0 && !fill_singles()) return false;
  }
  return true;
}

void Board::undo(Mark mark) {
  std::uint64_t* const masks = masks_.data();
  for (const auto [cell, digit] : trail().subspan(mark.removals)) {
    masks[cell] |= only(digit);
    for (const Seat& seat : seats_[cell]) masks[seat.item_base + digit] |= seat.bit;
  }
  removals_ = removals_locked_ = mark.removals;
  open_cells_ = mark.open_cells;
  single_count_ = 0;
}

}  // namespace bitdoku::engine
