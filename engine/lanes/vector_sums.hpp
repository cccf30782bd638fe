// A Killer's deductions, on every lane at once.
#pragma once

#include "lanes/vectors.hpp"

namespace bitdoku::engine::lanes::BITDOKU_BUILD {

// Keeps the digits of the combinations that the cells could still hold. A digit that is in all of
// them must go in the cage. Adds what it removes to `changes`. Returns the lanes that have no
// combination left.
inline Vector narrow_cage(const Cage& cage, Vector* cells, Vector& changes) {
  Vector once = kNone, twice = kNone;
  for (const int cell : cage.cells) {
    twice |= once & cells[cell];
    once |= cells[cell];
  }
  Vector possible = kNone, required = once;
  for (const Candidates combination : cage.combinations) {
    const Vector digits = in_every_lane(combination);
    Vector least = digits;
    for (const int cell : cage.cells) least = smaller(least, cells[cell] & digits);
    const Vector fails = Vector(least == 0) | Vector((digits & once) != digits);
    possible |= digits & ~fails;
    required &= digits | fails;
  }
  const Vector hidden_singles = required & ~twice;
  for (const int cell : cage.cells) {
    const Vector left = cells[cell] & possible, hidden = left & hidden_singles;
    const Vector kept = hidden == 0 ? left : hidden;
    changes |= cells[cell] ^ kept;
    cells[cell] = kept;
  }
  for (const Cage::Overlap& overlap : cage.overlaps) {
    Vector confined = required;
    for (const int cell : overlap.rest_of_cage) confined &= ~cells[cell];
    for (const int cell : overlap.rest_of_house) {
      changes |= cells[cell] & confined;
      cells[cell] &= ~confined;
    }
  }
  return Vector(possible == 0);
}

// The least and the greatest digit of each cell, which is all that a Balance looks at.
class Bounds {
 public:
  void read(const Tables& tables, const Vector* cells) {
    for (int cell = 0; cell < tables.cells; ++cell) {
      const Vector lowest = cells[cell] & -cells[cell];
      Number least = {}, greatest = {};
      for (int digit = 0; digit < tables.side; ++digit) {
        const auto below = Number(in_every_lane((1 << digit) - 1));
        least -= Number(lowest) > below;
        greatest -= Number(cells[cell]) > below;
      }
      least_[cell] = least;
      greatest_[cell] = greatest;
    }
  }

  // No cell can stray from its best case by more than the others can make up for. Returns the
  // lanes in which the total is out of reach.
  Vector narrow(const Balance& balance) {
    Number room_up = Number(in_every_lane(balance.total)), room_down = -room_up;
    for (const int cell : balance.added) room_up -= least_[cell], room_down += greatest_[cell];
    for (const int cell : balance.subtracted) room_up += greatest_[cell], room_down -= least_[cell];
    const auto out_of_reach = Vector((room_up | room_down) < 0);
    // There, the bounds must not run away.
    room_up = room_up < 0 ? Number{} : room_up;
    room_down = room_down < 0 ? Number{} : room_down;
    const auto narrow_cell = [&](int cell, Number up, Number down) {
      const Number most = least_[cell] + up, fewest = greatest_[cell] - down;
      greatest_[cell] = smaller(greatest_[cell], most);
      least_[cell] = fewest > least_[cell] ? fewest : least_[cell];
    };
    for (const int cell : balance.added) narrow_cell(cell, room_up, room_down);
    for (const int cell : balance.subtracted) narrow_cell(cell, room_down, room_up);
    return out_of_reach;
  }

  void write(const Tables& tables, Vector* cells) const {
    for (int cell = 0; cell < tables.cells; ++cell) {
      Vector outside = kNone, bit = in_every_lane(1);
      for (short digit = 1; digit <= tables.side; ++digit, bit += bit) {
        outside |= bit & Vector((least_[cell] > digit) | (greatest_[cell] < digit));
      }
      cells[cell] &= ~outside;
    }
  }

 private:
  using Number = short __attribute__((vector_size(sizeof(Vector))));

  Number least_[kMostCellsWithSums];
  Number greatest_[kMostCellsWithSums];
};

// How often and how lately each cell had a part in a dead end, in any lane: they share one Killer.
class SharedBlame {
 public:
  void reset() {
    for (float& blame : of_cell_) blame = 1;
  }

  void add(std::span<const std::uint8_t> cells, int dead_ends) {
    for (const int cell : cells) {
      of_cell_[cell] += static_cast<float>(dead_ends) / static_cast<float>(cells.size());
    }
  }

  // The open cell with the most blame, of which each further candidate costs half or more.
  Vector best_cell(const Tables& tables, const Vector* cells) {
    float most = 0;
    for (int cell = 0; cell < tables.cells; ++cell) {
      of_cell_[cell] = of_cell_[cell] * kKeptInRound + kLeastGain;
      most = of_cell_[cell] > most ? of_cell_[cell] : most;
    }
    const float scale = kHighestScore / most;
    Vector best = in_every_lane(kSolved), best_score = kNone, number = kNone;
    for (int cell = 0; cell < tables.cells; ++cell, number += 1) {
      const Vector second = without_lowest(cells[cell]), third = without_lowest(second);
      const Vector fourth = without_lowest(third);
      Vector score = in_every_lane(static_cast<int>(of_cell_[cell] * scale) + kLowestScore);
      score = third == 0 ? score : score >> 2;
      score = fourth == 0 ? score : score >> 1;
      score = without_lowest(fourth) == 0 ? score : score >> 1;
      score = second == 0 ? kNone : score;
      best = score > best_score ? number : best;
      best_score = score > best_score ? score : best_score;
    }
    return best;
  }

 private:
  static constexpr float kKeptInRound = 0.99F;
  static constexpr float kLeastGain = 1e-4F;  // so that no blame fades to nothing
  static constexpr float kHighestScore = 30000;
  static constexpr int kLowestScore = 32;  // stays above 0 for any number of candidates

  float of_cell_[kMostCellsWithSums];
};

}  // namespace bitdoku::engine::lanes::BITDOKU_BUILD
