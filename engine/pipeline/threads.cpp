#include "pipeline/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <sched.h>

#include <algorithm>
#include <optional>
#include <thread>
#include <utility>

namespace bitdoku {
namespace {

thread_local bool works_alone = false;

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

// In a virtual machine, Linux often starts a thread on its parent's CPU, and takes milliseconds to
// move one of them. The yield lets such a worker run, and it moves at once. (A scheduler observer
// could do this too, but oneTBB 2021.8 leaks its proxy.)
void spread_workers(int workers) {
  const auto step_aside = [home = sched_getcpu(), parent = std::this_thread::get_id()] {
    if (std::this_thread::get_id() != parent && sched_getcpu() == home) leave_cpu(home);
  };
  tbb::task_group group;
  for (int worker = 0; worker < workers; ++worker) group.run(step_aside);
  std::this_thread::yield();
  group.wait();
}

}  // namespace

int available_threads() {
  const std::optional<cpu_set_t> cpus = allowed_cpus();
  return cpus ? CPU_COUNT(&*cpus) : std::max<int>(1, std::thread::hardware_concurrency());
}

int threads_in_run() { return works_alone ? 1 : tbb::this_task_arena::max_concurrency(); }

void run_with_threads(int threads, const std::function<void()>& work) {
  if (threads == 1) {
    struct Restore {
      bool earlier = std::exchange(works_alone, true);
      ~Restore() { works_alone = earlier; }
    } restore;
    return work();
  }
  // An arena alone gets no more threads than there are cores.
  std::optional<tbb::global_control> oversubscription;
  if (threads > available_threads()) {
    oversubscription.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }
  tbb::task_arena(threads).execute([&] {
    spread_workers(threads - 1);
    work();
  });
}

}  // namespace bitdoku
