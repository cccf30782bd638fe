#pragma once

#include <functional>

namespace bitdoku {

// All that the process may use. Does not start oneTBB.
int available_threads();

// Runs `work` on this thread, with `threads` - 1 others for the tasks that it gives to oneTBB.
// With one thread oneTBB is not started, so `work` must ask threads_in_run() before it uses it.
void run_with_threads(int threads, const std::function<void()>& work);

// Of the run_with_threads() that this thread works for.
int threads_in_run();

}  // namespace bitdoku
