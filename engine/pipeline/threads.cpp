#include "pipeline/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <oneapi/tbb/task_scheduler_observer.h>
#include <sched.h>

#include <algorithm>
#include <optional>
#include <thread>

namespace bitdoku {
namespace {

std::optional<cpu_set_t> allowed_cpus() {
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof cpus, &cpus) != 0) return std::nullopt;
  return cpus;
}

// In a virtual machine, Linux often starts a thread on its parent's CPU, and takes milliseconds to
// move one of them. A worker that finds itself there moves at once, and is then free again.
class Spreader : public tbb::task_scheduler_observer {
 public:
  explicit Spreader(tbb::task_arena& arena) : tbb::task_scheduler_observer(arena) { observe(true); }
  ~Spreader() override { observe(false); }

  void on_scheduler_entry(bool is_worker) override {
    if (!is_worker || home_ < 0 || sched_getcpu() != home_) return;
    const std::optional<cpu_set_t> allowed = allowed_cpus();
    if (!allowed) return;
    cpu_set_t others = *allowed;
    CPU_CLR(home_, &others);
    if (sched_setaffinity(0, sizeof others, &others) == 0) {
      sched_setaffinity(0, sizeof *allowed, &*allowed);
    }
  }

 private:
  int home_ = sched_getcpu();
};

// The yield lets a worker on this CPU get as far as moving.
void wake_workers() {
  tbb::task_group group;
  group.run([] {});
  std::this_thread::yield();
  group.wait();
}

}  // namespace

int available_threads() {
  const std::optional<cpu_set_t> cpus = allowed_cpus();
  return cpus ? CPU_COUNT(&*cpus) : std::max<int>(1, std::thread::hardware_concurrency());
}

void run_with_threads(int threads, const std::function<void()>& work) {
  // An arena alone gets no more threads than there are cores.
  std::optional<tbb::global_control> oversubscription;
  if (threads > available_threads()) {
    oversubscription.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }
  tbb::task_arena arena(threads);
  const Spreader spreader(arena);
  arena.execute([&] {
    if (threads > 1) wake_workers();
    work();
  });
}

}  // namespace bitdoku
