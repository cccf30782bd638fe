#pragma once

#include <ctime>

namespace bitdoku {

// The CPU time of this thread, which stands still while the process is stopped or waits for a
// core. A system call: it costs some ten looks at the wall clock.
inline double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

}  // namespace bitdoku
