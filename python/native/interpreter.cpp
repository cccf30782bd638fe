#include "interpreter.hpp"

#include <cxxabi.h>
#include <unistd.h>

#include <atomic>
#include <memory>
#include <thread>

#include "core/error.hpp"
#include "core/interruption.hpp"

namespace bitdoku::python {
namespace {

namespace py = pybind11;

constexpr std::chrono::milliseconds kSignalCheckInterval{50};
constexpr int kMostChecksAtExit = 40;

std::atomic<int> runs_under_way = 0;
std::atomic<std::thread::id> exiting_thread;

bool is_left_behind() {
  const std::thread::id exiting = exiting_thread;
  return exiting != std::thread::id() && exiting != std::this_thread::get_id();
}

[[noreturn]] void wait_for_the_end() {
  for (;;) pause();
}

}  // namespace

WithoutGil::WithoutGil() : state_(PyEval_SaveThread()) {}

WithoutGil::~WithoutGil() {
  try {
    PyEval_RestoreThread(state_);
  } catch (const abi::__forced_unwind&) {
    wait_for_the_end();
  }
}

void stop_other_runs() {
  exiting_thread = std::this_thread::get_id();
  const WithoutGil unlocked;
  // Bounded, since a forked child counts runs of its parent that it does not have.
  for (int check = 0; check < kMostChecksAtExit && runs_under_way > 0; ++check) {
    std::this_thread::sleep_for(kSignalCheckInterval);
  }
}

py::object to_python(std::string_view name) {
  return py::module_::import("os").attr("fsdecode")(py::bytes(name));
}
std::string from_python(const py::handle& name) {
  return py::module_::import("os").attr("fsencode")(name).cast<std::string>();
}

void Interpreter::run(const std::function<void()>& work) {
  Interruption interruption;
  std::future<void> done = std::async(std::launch::async, [&] {
    const Interruption::Scope scope(&interruption);
    const std::shared_ptr<void> at_exit(nullptr, [this](void*) { close(); });
    work();
  });
  ++runs_under_way;
  while (serve_next()) {
    if (is_left_behind()) close();
    try {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    } catch (const py::error_already_set&) {
      fail();
    }
  }
  interruption.request();
  {
    const WithoutGil unlocked;
    done.wait();
    --runs_under_way;
    if (is_left_behind()) wait_for_the_end();
  }
  if (failure_) std::rethrow_exception(failure_);
  done.get();
}

void Interpreter::call(const std::function<void()>& task) {
  Task queued([&] {
    try {
      task();
    } catch (const py::error_already_set& error) {
      if (error.matches(py::module_::import("bitdoku._core").attr("Error"))) {
        throw Error(from_python(py::str(error.value())));
      }
      fail();
      throw Error("interrupted");
    }
  });
  std::future<void> done = queued.get_future();
  {
    const std::scoped_lock lock(mutex_);
    if (is_closed_) throw Error("interrupted");
    tasks_.push_back(std::move(queued));
  }
  changed_.notify_one();
  done.get();
}

// False once there will be no more.
bool Interpreter::serve_next() {
  Task task;
  {
    const WithoutGil unlocked;
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, kSignalCheckInterval, [this] { return is_closed_ || !tasks_.empty(); });
    if (tasks_.empty()) return !is_closed_;
    task = std::move(tasks_.front());
    tasks_.pop_front();
  }
  task();
  return true;
}

void Interpreter::fail() {
  if (!failure_) failure_ = std::current_exception();
  close();
}

// Calls that are waiting, and all later ones, throw.
void Interpreter::close() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  tasks_.clear();
  changed_.notify_one();
}

}  // namespace bitdoku::python
