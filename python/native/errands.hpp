#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <utility>

#include "core/error.hpp"
#include "shim.hpp"

namespace bitdoku::python {

// Work that a command's threads leave to the Python thread that is waiting for them. So none of
// ours ever takes the GIL, which could deadlock, or end the process while Python shuts down.
class Errands {
 public:
  using Errand = std::packaged_task<void()>;

  // Returns once the waiting thread has done the work, and throws what that threw.
  void request(Errand errand) {
    std::future<void> done = errand.get_future();
    {
      const std::scoped_lock lock(mutex_);
      if (is_closed_) throw Error("interrupted");
      queue_.push_back(std::move(errand));
    }
    changed_.notify_one();
    done.get();
  }

  // Not valid() if there was none in that time, or if there will be no more.
  Errand next(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, patience, [this] { return is_closed_ || !queue_.empty(); });
    if (queue_.empty()) return {};
    Errand errand = std::move(queue_.front());
    queue_.pop_front();
    return errand;
  }

  // Requests that are waiting, and all later ones, throw.
  void close() {
    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
    queue_.clear();
    changed_.notify_one();
  }

  bool is_closed() const {
    const std::scoped_lock lock(mutex_);
    return is_closed_;
  }

 private:
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Errand> queue_;
  bool is_closed_ = false;
};

}  // namespace bitdoku::python
