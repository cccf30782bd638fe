// One boolean for each lane.
#pragma once

#include "bitslice/builds.hpp"

#define BITDOKU_UNROLL _Pragma("GCC unroll 16")

namespace bitdoku::BITDOKU_BUILD {

inline constexpr int kLanes = BITDOKU_LANES;
inline constexpr int kWords = kLanes / 64;

using Plane = std::uint64_t __attribute__((vector_size(kLanes / 8)));

inline Plane two_of(Plane a, Plane b, Plane c) { return (a & b) | (c & (a | b)); }
inline bool has_lane(const Plane& plane, int lane) { return plane[lane / 64] >> lane % 64 & 1; }

}  // namespace bitdoku::BITDOKU_BUILD
