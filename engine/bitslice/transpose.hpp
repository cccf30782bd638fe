// Between rows, a node each, and planes, a fact each.
#pragma once

#include "bitslice/plane.hpp"

namespace bitdoku::BITDOKU_BUILD {

inline void transpose_64x64(Plane* rows) {
  std::uint64_t mask = 0xffffffff;
  for (int shift = 32; shift != 0; shift /= 2, mask ^= mask << shift) {
    for (int i = 0; i < 64; i = (i + shift + 1) & ~shift) {
      const Plane moved = (rows[i] >> shift ^ rows[i + shift]) & mask;
      rows[i + shift] ^= moved;
      rows[i] ^= moved << shift;
    }
  }
}

inline void rows_to_planes(const CandidateSet* rows, Plane* planes) {
  for (int part = 0; part < 12; ++part) {
    for (int lane = 0; lane < kLanes; ++lane) {
      std::memcpy(reinterpret_cast<char*>(&planes[64 * part + lane % 64]) + lane / 64 * 8,
                  &rows[lane].bytes[8 * part], 8);
    }
    transpose_64x64(planes + 64 * part);
  }
}

// Spoils the planes.
inline void planes_to_rows(Plane* planes, CandidateSet* rows) {
  for (int part = 0; part < 12; ++part) {
    transpose_64x64(planes + 64 * part);
    for (int lane = 0; lane < kLanes; ++lane) {
      std::memcpy(&rows[lane].bytes[8 * part],
                  reinterpret_cast<char*>(&planes[64 * part + lane % 64]) + lane / 64 * 8, 8);
    }
  }
}

}  // namespace bitdoku::BITDOKU_BUILD
