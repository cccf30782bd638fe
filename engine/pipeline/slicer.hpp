#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

#include "pipeline/stopwatch.hpp"

namespace bitdoku {

// Lets idle threads share one batch's work, so that a short file of hard puzzles uses every core.
// It sizes slices by what earlier ones cost. A job keeps one for each kind of work that it does.
class Slicer {
 public:
  using Work = std::function<void(std::size_t begin, std::size_t end)>;

  // `first_slice` items go into a slice until one has been timed.
  explicit Slicer(std::size_t first_slice) : first_slice_(first_slice) {}

  // Covers [0, count) with calls of `work`, which may run at the same time. Thread-safe.
  void run(std::size_t count, const Work& work);

  // Thread time that this thread's calls of run() have used since it last asked, less the time
  // that they took: what a clock around them misses.
  static double take_borrowed_seconds();

 private:
  std::size_t slice_size() const;
  double run_slice(std::size_t begin, std::size_t end, const Work& work);

  std::size_t first_slice_;
  std::atomic<double> seconds_per_item_ = 0;
  Stopwatch age_;
};

}  // namespace bitdoku
