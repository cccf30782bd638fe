// What an engine reports to while it searches.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>

#include "core/interruption.hpp"
#include "core/rules.hpp"
#include "core/thread_time.hpp"

namespace bitdoku::engine {

// The CPU time that one puzzle may take, and the nodes that it has taken.
class Budget {
 public:
  explicit Budget(double seconds) : seconds_(seconds) {
    if (seconds_ > 0) start_ = thread_seconds();
  }

  // Counts a node. False once the time is up.
  bool spend_node() { return ++nodes_ % kNodesPerLook == 0 ? check_clock() : !is_spent_; }

  // False once the time is up.
  bool check_clock() {
    if ((seconds_ > 0 && is_overdue()) || Interruption::is_requested()) is_spent_ = true;
    return !is_spent_;
  }

  // Of a budget that has a limit.
  double seconds_left() const { return seconds_ - (thread_seconds() - start_); }

  bool is_spent() const { return is_spent_; }
  std::uint64_t nodes() const { return nodes_; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::uint64_t kNodesPerLook = 64;

  // The wall clock is the cheaper, and never the slower, so it says when to look at the other.
  bool is_overdue() {
    const double now = std::chrono::duration<double>(Clock::now().time_since_epoch()).count();
    if (now < next_look_) return false;
    const double left = seconds_left();
    next_look_ = now + left;
    return left <= 0;
  }

  double seconds_;  // 0 is no limit
  double start_ = 0;
  double next_look_ = 0;
  std::uint64_t nodes_ = 0;
  bool is_spent_ = false;
};

// Counts the solutions of one search, and keeps the smallest of them.
class SolutionCounter {
 public:
  using Visitor = std::function<void(std::span<const std::uint8_t>)>;

  SolutionCounter(std::uint64_t limit, Budget& budget, Visitor visit = {})
      : limit_(limit), budget_(budget), visit_(std::move(visit)) {}

  void add(const Cells& solution) {
    if (count_++ == 0 || solution < smallest_) smallest_ = solution;
    if (visit_) visit_(solution);
  }

  // Whether the search must stop.
  bool is_closed() const { return count_ >= limit_ || budget_.is_spent(); }

  std::uint64_t count() const { return count_; }
  const Cells& smallest() const { return smallest_; }
  Budget& budget() { return budget_; }

 private:
  std::uint64_t limit_;
  Budget& budget_;
  Visitor visit_;
  std::uint64_t count_ = 0;
  Cells smallest_;
};

}  // namespace bitdoku::engine
