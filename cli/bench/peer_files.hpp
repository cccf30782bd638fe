#pragma once

#include <cstdint>

#include "bytes/temporary_file.hpp"
#include "core/grid.hpp"

namespace bitdoku::cli::bench {

// What peers are given, and are checked by.
struct PeerFiles {
  io::TemporaryFile puzzles;  // 81 characters and a line end each
  io::TemporaryFile counts;   // a byte each: 0, 1, or 2 for several solutions
  std::uint64_t size = 0;
  bool has_unsolvable = false;
  bool has_multiple = false;

  void add(const Grid& puzzle, std::uint64_t count);
};

// One easy puzzle: a process that is given this does little but start and end.
PeerFiles one_easy_puzzle();

// That one, one with several solutions and one with none. On unique puzzles, a solver that stops at
// its first solution gives the same answers as one that proves there is no other. On these, not.
PeerFiles probes();

}  // namespace bitdoku::cli::bench
