#include "pipeline/slicer.hpp"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <utility>

#include "core/interruption.hpp"
#include "pipeline/threads.hpp"

namespace bitdoku {
namespace {

// Long slices keep the kernel's lanes full; short ones leave little for one thread to finish alone.
// Growing them with the run's age keeps both losses a small share of the run.
constexpr double kShortestSliceSeconds = 0.004;
constexpr double kLongestSliceSeconds = 0.05;
constexpr double kSliceShareOfRun = 1.0 / 16;

thread_local double borrowed_seconds = 0;

}  // namespace

double Slicer::take_borrowed_seconds() { return std::exchange(borrowed_seconds, 0); }

std::size_t Slicer::slice_size() const {
  const double cost = seconds_per_item_.load(std::memory_order_relaxed);
  if (cost <= 0) return first_slice_;
  const double seconds =
      std::clamp(age_.seconds() * kSliceShareOfRun, kShortestSliceSeconds, kLongestSliceSeconds);
  return static_cast<std::size_t>(seconds / cost) + 1;
}

double Slicer::run_slice(std::size_t begin, std::size_t end, const Work& work) {
  Interruption::throw_if_requested();
  const Stopwatch clock;
  work(begin, end);
  const double seconds = clock.seconds();
  seconds_per_item_.store(seconds / static_cast<double>(end - begin), std::memory_order_relaxed);
  return seconds;
}

void Slicer::run(std::size_t count, const Work& work) {
  if (count == 0) return;
  const std::size_t slices = (count - 1) / slice_size() + 1;
  const std::size_t sharers = slices == 1 ? 1 : std::min<std::size_t>(slices, threads_in_run());
  if (sharers == 1) {
    run_slice(0, count, work);
    return;
  }

  std::atomic<std::size_t> next = 0;
  std::atomic<double> busy_seconds = 0;
  const auto take_slices = [&, interruption = Interruption::current()] {
    const Interruption::Scope scope(interruption);
    for (std::size_t begin = next; begin < count; begin = next) {
      const std::size_t left = count - begin;
      const std::size_t end = begin + left / ((left - 1) / slice_size() + 1);  // equal parts
      if (next.compare_exchange_strong(begin, end)) busy_seconds += run_slice(begin, end, work);
    }
  };

  const Stopwatch clock;
  // Unisolated, a thread that waits here could pick up the read stage and block on a quiet pipe.
  with_all_threads([&] {
    tbb::this_task_arena::isolate([&] {
      tbb::task_group group;
      for (std::size_t sharer = 1; sharer < sharers; ++sharer) group.run(take_slices);
      group.run_and_wait(take_slices);
    });
  });
  borrowed_seconds += busy_seconds - clock.seconds();
}

}  // namespace bitdoku
