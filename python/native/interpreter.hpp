#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <future>
#include <mutex>

namespace bitdoku::python {

// Releases the GIL. A daemon thread that finds Python shutting down then waits here for the process
// to end: Python would unwind its stack, through frames that do not allow it.
class WithoutGil {
 public:
  WithoutGil();
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil();

 private:
  PyThreadState* state_;
};

// For atexit: stops the runs of other threads, so that none outlives what it uses.
void stop_other_runs();

// The Python thread that waits for a run, and does for it whatever needs Python. So none of our
// threads ever takes the GIL, which could deadlock, or end the process while Python shuts down.
class Interpreter {
 public:
  // From the Python thread: does `work` on another, while this one answers call() and watches for
  // Ctrl-C. Throws what the work throws.
  void run(const std::function<void()>& work);

  // From any other thread, during run(): returns once the Python thread has done `task`.
  void call(const std::function<void()>& task);

  // Only the Python thread may count references. Ours hold plain handles, to objects kept here.
  pybind11::handle keep(pybind11::object object) {
    return objects_.emplace_back(std::move(object));
  }
  // A place for an object that is replaced from time to time.
  pybind11::object& slot() { return objects_.emplace_back(); }

 private:
  using Task = std::packaged_task<void()>;

  bool serve_next();
  void fail();
  void close();

  std::deque<pybind11::object> objects_;
  std::exception_ptr failure_;  // of Python code, other than a bitdoku.Error

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> tasks_;
  bool is_closed_ = false;
};

// File names need not be UTF-8.
pybind11::object to_python(std::string_view name);
std::string from_python(const pybind11::handle& name);

}  // namespace bitdoku::python
