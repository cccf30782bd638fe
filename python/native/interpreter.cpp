#include "interpreter.hpp"

#include <memory>

#include "core/error.hpp"
#include "core/interruption.hpp"

namespace bitdoku::python {
namespace {

namespace py = pybind11;

constexpr std::chrono::milliseconds kSignalCheckInterval{50};

}  // namespace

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
  while (serve_next()) {
    try {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    } catch (const py::error_already_set&) {
      fail();
    }
  }
  interruption.request();
  {
    const py::gil_scoped_release unlocked;
    done.wait();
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
    const py::gil_scoped_release unlocked;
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
