// The vector side of the lane engine: it takes a node in each lane through one round.
//
// A build_*.cpp compiles it for each instruction set, as bitslice/builds.hpp explains. So the
// headers that a build includes after this one include nothing from outside.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <utility>

#include "bitslice/builds.hpp"
#include "lanes/tables.hpp"

namespace bitdoku::engine::lanes {

inline constexpr int kMostLanes = 32;

// A node is the candidates of each cell, padded to a whole number of these.
inline constexpr int kCellsInBlock = 8;

// What became of a node: the cell to branch on, or one of these.
using Verdict = std::uint16_t;
inline constexpr Verdict kDead = kMostCells;
inline constexpr Verdict kSolved = kMostCells + 1;
inline constexpr Verdict kUnsettled = kMostCells + 2;  // another round will narrow it further

enum class Branching : std::uint8_t {
  kBest,       // for a small tree
  kFirstCell,  // to meet the smallest solution first
};

struct Round {
  std::array<Candidates*, kMostLanes> nodes;           // an idle lane has a node with no candidates
  std::array<std::uint16_t, kMostLanes> has_new_root;  // 0 or 1: it forgets what it has learned
  int busy_lanes;
  bool is_first;  // of a pass
  Branching branching;
  std::array<Verdict, kMostLanes> verdicts;
};

class Board {
 public:
  virtual ~Board() = default;

  virtual int lanes() const = 0;

  // Narrows each node in place, and gives its verdict.
  virtual void play(const Tables& tables, Round& round) = 0;
};

// Throws Error if `isa` is not among supported_isas().
std::unique_ptr<Board> make_board(Isa isa);

std::unique_ptr<Board> make_portable_board();
std::unique_ptr<Board> make_avx2_board();
std::unique_ptr<Board> make_avx512_board();

}  // namespace bitdoku::engine::lanes
