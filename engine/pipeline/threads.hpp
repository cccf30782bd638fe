// Threads last for one run. oneTBB schedules the tasks but starts no thread of its own: it would
// abort if one could not start, and a process that has its workers cannot be forked.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace bitdoku {

// All that the process may use: the CPUs that it may run on, or its control group's quota.
int available_threads();

// That quota in whole CPUs, rounded up, if there is one. `root` stands for "/".
std::optional<int> cpu_quota(const std::string& root = "");

// Runs `work` on this thread, which starts no other until `work` calls with_all_threads().
void run_with_threads(int threads, const std::function<void()>& work);

// Of the run that this thread works for; outside any, available_threads().
int threads_in_run();

// Runs `work` with the run's other threads taking the tasks that it gives to oneTBB. Those that
// cannot be started are done without.
void with_all_threads(const std::function<void()>& work);

}  // namespace bitdoku
