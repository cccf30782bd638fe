// The kernel is written once and compiled for each instruction set by a build_*.cpp.
//
// A build switches instructions on with a pragma, not a compiler flag, and only after this header.
// So the standard library and core/ are always compiled for the baseline, and the linker cannot
// pick an AVX copy of a shared inline function. For that to hold, the kernel's headers include
// nothing from outside that is not included here first, and keep all in the build's own namespace.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "bitslice/kernel.hpp"
#include "core/bytes.hpp"
#include "core/interruption.hpp"

namespace bitdoku::engine {

// Throws Error if `isa` is not among supported_isas().
void require_supported(Isa isa);

std::unique_ptr<Kernel> make_portable_kernel();
std::unique_ptr<Kernel> make_avx2_kernel();
std::unique_ptr<Kernel> make_avx512_kernel();

}  // namespace bitdoku::engine

// Small loops over vectors are unrolled so that their arrays become registers. Others are kept,
// because unrolled they would hold more values than there are registers.
#define BITDOKU_UNROLL _Pragma("GCC unroll 16")
#define BITDOKU_KEEP_LOOP _Pragma("GCC unroll 1")
#ifdef NDEBUG
#define BITDOKU_INLINE [[gnu::always_inline]] inline
#else
#define BITDOKU_INLINE inline
#endif

#define BITDOKU_PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#define BITDOKU_BEGIN_TARGET(features) \
  BITDOKU_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define BITDOKU_END_TARGET BITDOKU_PRAGMA(clang attribute pop)
#else
#define BITDOKU_BEGIN_TARGET(features) \
  BITDOKU_PRAGMA(GCC push_options) BITDOKU_PRAGMA(GCC target(features))
#define BITDOKU_END_TARGET BITDOKU_PRAGMA(GCC pop_options)
#endif
