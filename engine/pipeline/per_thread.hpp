#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <thread>

namespace bitdoku {

// A T for each thread that asks for one, owned by this object. Asking takes a lock: do it once for
// a batch or a slice, not for a record.
template <class T>
class PerThread {
 public:
  // The arguments construct this thread's T, the first time.
  template <class... Arguments>
  T& local(const Arguments&... arguments) {
    const std::scoped_lock lock(mutex_);
    std::unique_ptr<T>& item = items_[std::this_thread::get_id()];
    if (!item) item = std::make_unique<T>(arguments...);
    return *item;
  }

  // Only while no thread is using its own.
  template <class Visitor>
  void for_each(Visitor visit) const {
    for (const auto& [thread, item] : items_) {
      if (item) visit(*item);
    }
  }

 private:
  std::mutex mutex_;
  std::map<std::thread::id, std::unique_ptr<T>> items_;
};

}  // namespace bitdoku
