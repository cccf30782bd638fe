#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <utility>

#include "core/error.hpp"

namespace bitdoku {

// Lets one thread stop a run, even in the middle of a search, where ending the process will not do:
// Ctrl-C in Python. Each thread knows the run that it works for, so engines need pass nothing
// along.
class Interruption {
 public:
  using Clock = std::chrono::steady_clock;

  void request() { is_requested_ = true; }
  void request_after(Clock::duration wait) { deadline_ = Clock::now() + wait; }  // before the run

  // Both are about the run that this thread works for, if there is one.
  static bool is_requested() {
    if (current_run == nullptr) return false;
    return current_run->is_requested_.load(std::memory_order_relaxed) ||
           (current_run->deadline_ && Clock::now() >= *current_run->deadline_);
  }
  static void throw_if_requested() {
    if (is_requested()) throw Error("interrupted");
  }

  // To hand to a Scope in each thread that helps.
  static const Interruption* current() { return current_run; }

  class Scope {
   public:
    explicit Scope(const Interruption* run) : previous_(std::exchange(current_run, run)) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { current_run = previous_; }

   private:
    const Interruption* previous_;
  };

 private:
  static inline thread_local const Interruption* current_run = nullptr;
  std::atomic<bool> is_requested_ = false;
  std::optional<Clock::time_point> deadline_;
};

}  // namespace bitdoku
