#pragma once

#include <functional>

namespace bitdoku {

// All that the process may use. Does not start oneTBB.
int available_threads();

// Runs `work` on this thread, with `threads` - 1 others for the tasks that it gives to oneTBB.
void run_with_threads(int threads, const std::function<void()>& work);

}  // namespace bitdoku
