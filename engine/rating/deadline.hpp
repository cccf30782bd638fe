#pragma once

#include <atomic>
#include <thread>

#include "core/thread_time.hpp"
#include "pipeline/stopwatch.hpp"

namespace bitdoku::engine {

// The time that one rating may take. It is the processor time of the thread that made this, so
// that a busy machine or a suspended process uses none of it. Any thread may ask.
class Deadline {
 public:
  // 0 is none.
  explicit Deadline(double seconds)
      : seconds_(seconds), start_(seconds > 0 ? thread_seconds() : 0) {}

  bool has_passed() const {
    if (seconds_ <= 0) return false;
    // The wall clock is far cheaper to read, and is never behind.
    if (!has_passed_ && wall_.seconds() > seconds_ && std::this_thread::get_id() == owner_) {
      has_passed_ = thread_seconds() - start_ > seconds_;
    }
    return has_passed_;
  }

 private:
  Stopwatch wall_;
  std::thread::id owner_ = std::this_thread::get_id();
  double seconds_;
  double start_;
  mutable std::atomic<bool> has_passed_ = false;
};

}  // namespace bitdoku::engine
