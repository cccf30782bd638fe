#include "pipeline/threads.hpp"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <sched.h>

#include <algorithm>
#include <deque>
#include <system_error>
#include <thread>
#include <utility>

namespace bitdoku {
namespace {

struct ThreadPlan {
  int threads = 0;  // 0 outside any run
  bool are_started = false;
};

thread_local ThreadPlan current_plan;

class PlanScope {
 public:
  explicit PlanScope(ThreadPlan plan) : previous_(std::exchange(current_plan, plan)) {}
  PlanScope(const PlanScope&) = delete;
  PlanScope& operator=(const PlanScope&) = delete;
  ~PlanScope() { current_plan = previous_; }

 private:
  ThreadPlan previous_;
};

std::optional<cpu_set_t> allowed_cpus() {
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof cpus, &cpus) != 0) return std::nullopt;
  return cpus;
}

// Moves this thread to any other CPU, and then leaves it free again.
void leave_cpu(int cpu) {
  const std::optional<cpu_set_t> allowed = allowed_cpus();
  if (!allowed || cpu < 0) return;
  cpu_set_t others = *allowed;
  CPU_CLR(cpu, &others);
  if (sched_setaffinity(0, sizeof others, &others) == 0) {
    sched_setaffinity(0, sizeof *allowed, &*allowed);
  }
}

// A thread that takes an arena's tasks while it waits for one of its own, which is never run.
class Helper {
 public:
  Helper(tbb::task_arena& arena, int threads) : never_run_(group_.defer([] {})) {
    thread_ = std::thread([this, &arena, threads, home = sched_getcpu()] {
      // In a virtual machine, Linux often starts a thread on its parent's CPU, and takes
      // milliseconds to move one of them.
      if (sched_getcpu() == home) leave_cpu(home);
      current_plan = {threads, true};
      try {
        arena.execute([this] { group_.wait(); });
      } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the others go on
      }
    });
  }
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  ~Helper() {
    dismiss();
    thread_.join();
  }

  void dismiss() { never_run_ = {}; }

 private:
  tbb::task_group group_;
  tbb::task_handle never_run_;
  std::thread thread_;
};

}  // namespace

int available_threads() {
  static const std::optional<int> quota = cpu_quota();
  const std::optional<cpu_set_t> allowed = allowed_cpus();
  const int cpus =
      allowed ? CPU_COUNT(&*allowed) : std::max<int>(1, std::thread::hardware_concurrency());
  return std::min(cpus, quota.value_or(cpus));
}

void run_with_threads(int threads, const std::function<void()>& work) {
  const PlanScope plan({threads, false});
  work();
}

int threads_in_run() {
  return current_plan.threads > 0 ? current_plan.threads : available_threads();
}

void with_all_threads(const std::function<void()>& work) {
  if (current_plan.are_started) return work();
  const int threads = threads_in_run();
  const PlanScope plan({threads, true});
  tbb::task_arena arena(threads, threads);  // every place in it is for a thread of ours
  arena.execute([&] {
    std::deque<Helper> helpers;
    try {
      while (std::ssize(helpers) < threads - 1) helpers.emplace_back(arena, threads);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer will do
    }
    std::this_thread::yield();  // so that a helper on this CPU can leave it
    work();
    for (Helper& helper : helpers) helper.dismiss();  // all at once, before any is joined
  });
}

}  // namespace bitdoku
