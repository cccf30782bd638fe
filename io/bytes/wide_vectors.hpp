// The readers' and writers' hottest loops have a second version on AVX2, chosen at run time.
#pragma once

#include <atomic>

namespace bitdoku::io {

// While it is set, the loops run as on a CPU without AVX2. The results are the same.
inline std::atomic<bool> forces_portable_loops = false;

}  // namespace bitdoku::io

#if defined(__x86_64__)
#include <immintrin.h>

// Marks a function that may be called only if has_wide_vectors().
#define BITDOKU_WIDE [[gnu::target("avx2,bmi,pclmul")]]

namespace bitdoku::io {

inline bool has_wide_vectors() {
  static const bool has_them = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                               __builtin_cpu_supports("pclmul");
  return has_them && !forces_portable_loops.load(std::memory_order_relaxed);
}

BITDOKU_WIDE inline __m256i load_wide(const void* from) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(from));
}

BITDOKU_WIDE inline void store_wide(void* to, __m256i bytes) {
  _mm256_storeu_si256(static_cast<__m256i*>(to), bytes);
}

BITDOKU_WIDE [[gnu::flatten]] auto run_wide(auto loop) { return loop(); }

}  // namespace bitdoku::io
#endif

namespace bitdoku::io {

// Runs a plain loop as the compiler vectorises it for this CPU.
auto run_vectorised(auto loop) {
#ifdef BITDOKU_WIDE
  if (has_wide_vectors()) return run_wide(loop);
#endif
  return loop();
}

}  // namespace bitdoku::io
