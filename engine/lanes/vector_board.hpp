// The deductions and the choice of a branch. Each runs on every lane at once.
#pragma once

#include "lanes/vector_sums.hpp"

namespace bitdoku::engine::lanes::BITDOKU_BUILD {

class VectorBoard final : public Board {
 public:
  int lanes() const override { return kLanes; }

  void play(const Tables& tables, Round& round) override {
    load_nodes(round.nodes.data(), tables.cells, cells_);
    age_blame(tables, round);
    if (round.is_first) shared_blame_.reset();
    faults_ = kNone;
    const Vector changes = propagate(tables, round.busy_lanes);
    find_empty_cells(tables);

    // A node that is still changing often decides itself in another round. And only a sweep that
    // changes nothing has checked a full grid against every rule.
    Vector verdicts = choose_cell(tables, round.branching);
    verdicts = changes == 0 ? verdicts : in_every_lane(kUnsettled);
    verdicts = faults_ == 0 ? verdicts : in_every_lane(kDead);
    std::memcpy(round.verdicts.data(), &verdicts, sizeof verdicts);
    store_nodes(cells_, tables.cells, round.nodes.data());
  }

 private:
  // What a dead end adds to the blame of the house that shows it. A round takes away one part in
  // 2^kBlameFade, so the blame of all houses together stays under 2^15.
  static constexpr int kBlameGain = 128;
  static constexpr int kBlameFade = 7;

  // Sweeps for as long as most lanes gain by it. Returns what the last sweep removed.
  Vector propagate(const Tables& tables, int busy_lanes) {
    for (int sweep = 0;; ++sweep) {
      if (sweep % 4 == 1) find_locked_candidates(tables);
      if (sweep % 4 == 0) narrow_balances(tables);
      Vector changes = separate_unequal_cells(tables);
      changes |= find_singles(tables);
      changes |= narrow_cages(tables);
      if (2 * count_nonzero(faults_ == 0 ? changes : kNone) <= busy_lanes) return changes;
    }
  }

  // House by house: a digit that is placed leaves the other cells, and a digit with one place takes
  // it. Each house sees what those before it found. Returns the digits that were removed.
  Vector find_singles(const Tables& tables) {
    // With a constant side the loops unroll, and a house stays in registers.
    switch (tables.side) {
      case 4: return find_singles(tables, std::integral_constant<int, 4>());
      case 6: return find_singles(tables, std::integral_constant<int, 6>());
      case 9: return find_singles(tables, std::integral_constant<int, 9>());
      default: return find_singles(tables, tables.side);
    }
  }

  Vector find_singles(const Tables& tables, auto side) {
    const Vector all_digits = in_every_lane((1 << side) - 1);
    const std::uint8_t* members = tables.house_cells.data();
    Vector changes = kNone, faults = faults_;
    for (int house = 0; house < tables.house_count; ++house, members += side) {
      Vector singles[kWidestSide];
      Vector once = kNone, twice = kNone, placed = kNone, wrong = kNone;
      for (int place = 0; place < side; ++place) {
        const Vector digits = cells_[members[place]];
        const Vector own = singles[place] = single(digits);
        twice |= once & digits;
        once |= digits;
        wrong |= placed & own;
        placed |= own;
      }
      for (int place = 0; place < side; ++place) {
        Vector& cell = cells_[members[place]];
        const Vector left = (cell & ~placed) | singles[place];
        const Vector hidden = left & ~twice;
        const Vector kept = hidden == 0 ? left : hidden;
        changes |= cell ^ kept;
        cell = kept;
      }
      wrong |= once ^ all_digits;
      blame_[house] += (faults == 0 ? wrong : kNone) == 0 ? kNone : in_every_lane(kBlameGain);
      faults |= wrong;
    }
    faults_ = faults;
    return changes;
  }

  // Returns in how many lanes it is the first.
  int note_fault(Vector lanes) {
    const int fresh = count_nonzero(faults_ == 0 ? lanes : kNone);
    faults_ |= lanes;
    return fresh;
  }

  // Returns the digits that were removed.
  Vector narrow_cages(const Tables& tables) {
    Vector changes = kNone;
    for (const Cage& cage : tables.cages) {
      const int dead_ends = note_fault(narrow_cage(cage, cells_, changes));
      if (dead_ends > 0) shared_blame_.add(cage.cells, dead_ends);
    }
    return changes;
  }

  void narrow_balances(const Tables& tables) {
    if (tables.balances.empty()) return;
    bounds_.read(tables, cells_);
    for (const Balance& balance : tables.balances) {
      const int dead_ends = note_fault(bounds_.narrow(balance));
      if (dead_ends == 0) continue;
      shared_blame_.add(balance.added, dead_ends);
      shared_blame_.add(balance.subtracted, dead_ends);
    }
    bounds_.write(tables, cells_);
  }

  // A digit that is placed leaves the cells that must differ. Returns the digits that were removed.
  Vector separate_unequal_cells(const Tables& tables) {
    if (tables.unequal_cells.empty()) return kNone;
    for (int cell = 0; cell < tables.cells; ++cell) scratch_[cell] = single(cells_[cell]);
    const std::uint8_t* other = tables.unequal_cells.data();
    Vector changes = kNone;
    for (int cell = 0; cell < tables.cells; ++cell) {
      Vector taken = kNone;
      for (int left = tables.unequal_counts[cell]; left > 0; --left) taken |= scratch_[*other++];
      changes |= cells_[cell] & taken;
      cells_[cell] &= ~taken;
      scratch_[cell] = single(cells_[cell]);
    }
    return changes;
  }

  // A digit that one house confines to its overlap with another leaves the rest of that other.
  void find_locked_candidates(const Tables& tables) {
    Vector* const confined = scratch_;
    const Segment* const segments = tables.segments.data();
    const std::uint8_t* member = tables.segment_cells.data();
    int first = 0;
    for (const int size : tables.split_sizes) {
      Vector once = kNone, twice = kNone;
      for (int segment = first; segment < first + size; ++segment) {
        Vector digits = kNone;
        for (int left = segments[segment].size; left > 0; --left) digits |= cells_[*member++];
        confined[segment] = digits;
        twice |= once & digits;
        once |= digits;
      }
      for (int segment = first; segment < first + size; ++segment) confined[segment] &= ~twice;
      first += size;
    }
    confined[first] = kNone;

    member = tables.segment_cells.data();
    first = 0;
    for (const int size : tables.split_sizes) {
      Vector claimed = kNone;
      for (int segment = first; segment < first + size; ++segment) {
        claimed |= confined[segments[segment].twin];
      }
      for (int segment = first; segment < first + size; ++segment) {
        const Vector allowed = ~claimed | confined[segments[segment].twin];
        for (int left = segments[segment].size; left > 0; --left) cells_[*member++] &= allowed;
      }
      first += size;
    }
  }

  // Old dead ends count for less and less, and those of another root for nothing.
  void age_blame(const Tables& tables, const Round& round) {
    Vector has_new_root;
    std::memcpy(&has_new_root, round.has_new_root.data(), sizeof has_new_root);
    for (int house = 0; house < tables.house_count; ++house) {
      blame_[house] = has_new_root == 0 ? blame_[house] - (blame_[house] >> kBlameFade) : kNone;
    }
  }

  // A house is hot if it has met dead ends, or has many open cells, above all with two candidates:
  // a guess there goes far.
  void measure_heat(const Tables& tables) {
    for (int cell = 0; cell < tables.cells; ++cell) {
      const Vector second = without_lowest(cells_[cell]);
      const Vector if_open = without_lowest(second) == 0 ? in_every_lane(16) : in_every_lane(8);
      scratch_[cell] = second == 0 ? kNone : if_open;
    }
    const std::uint8_t* member = tables.house_cells.data();
    for (int house = 0; house < tables.house_count; ++house) {
      Vector heat = blame_[house];
      for (int place = 0; place < tables.side; ++place) heat += scratch_[*member++];
      heat_[house] = heat;
    }
    heat_[tables.house_count] = kNone;
  }

  Vector choose_cell(const Tables& tables, Branching branching) {
    if (branching == Branching::kFirstCell) return first_cell(tables);
    return tables.cages.empty() ? best_cell(tables) : shared_blame_.best_cell(tables, cells_);
  }

  // The open cell with the hottest houses, where a third candidate costs three quarters of the heat
  // and a fourth half of the rest. Its own heat keeps its score above 0.
  Vector best_cell(const Tables& tables) {
    measure_heat(tables);
    Vector best = in_every_lane(kSolved), best_score = kNone, number = kNone;
    for (int cell = 0; cell < tables.cells; ++cell, number += 1) {
      const auto& houses = tables.houses_of[cell];
      const Vector second = without_lowest(cells_[cell]), third = without_lowest(second);
      Vector score = heat_[houses[0]] + heat_[houses[1]] + heat_[houses[2]] + heat_[houses[3]];
      score = third == 0 ? score : score >> 2;
      score = without_lowest(third) == 0 ? score : score >> 1;
      score = second == 0 ? kNone : score;
      best = score > best_score ? number : best;
      best_score = score > best_score ? score : best_score;
    }
    return best;
  }

  Vector first_cell(const Tables& tables) const {
    Vector first = in_every_lane(kSolved);
    for (int cell = tables.cells - 1; cell >= 0; --cell) {
      first = without_lowest(cells_[cell]) == 0 ? first : in_every_lane(cell);
    }
    return first;
  }

  // An empty cell shows in its houses too, but only once they are nearly full.
  void find_empty_cells(const Tables& tables) {
    Vector least = ~kNone;
    for (int cell = 0; cell < tables.cells; ++cell) {
      least = cells_[cell] < least ? cells_[cell] : least;
    }
    faults_ = least == 0 ? ~kNone : faults_;
  }

  Vector cells_[kMostCells];
  Vector faults_;  // not 0 in a lane with a contradiction
  Vector blame_[kMostHouses] = {};
  Vector heat_[kMostHouses + 1];
  Bounds bounds_;
  SharedBlame shared_blame_;
  Vector scratch_[kMostSegments + 1];  // for each cell or segment
};

}  // namespace bitdoku::engine::lanes::BITDOKU_BUILD
