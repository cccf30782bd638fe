#pragma once

#include <pybind11/pybind11.h>

#include <functional>
#include <string>
#include <vector>

#include "operations/run/context.hpp"
#include "writers/column_sink.hpp"

namespace bitdoku::python {

// What the Python functions on arrays share: their inputs, their common options, and the way to
// run.
class ArrayCall {
 public:
  using Operation = std::function<void(const ops::Context&)>;

  // From a bitdoku._call.Call. Fills in the common members of `request`.
  ArrayCall(const pybind11::handle& call, ops::Request& request);

  const Shape& shape() const { return shape_; }

  // Runs the operation without the GIL. It may be started twice.
  void run(const ops::MemoryStorage::MakeSink& make_sink, const Operation& operation);

  // The same, and returns its table as a dict of NumPy arrays.
  pybind11::dict collect(const Operation& operation);

 private:
  bool try_at_once(const Operation& operation, const ops::Context& context);

  ops::Request& request_;
  std::vector<io::ColumnInput> inputs_;
  Shape shape_;
  std::size_t rows_ = 0;
};

}  // namespace bitdoku::python
