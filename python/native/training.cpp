// What a training or evaluation loop calls: bitdoku/_augment.py and _score.py.
#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <span>

#include "array_call.hpp"
#include "bindings.hpp"
#include "canonical/augmenting.hpp"
#include "operations/check_moves.hpp"
#include "operations/score.hpp"

namespace bitdoku::python {
namespace {

namespace py = pybind11;

using ByteArray = py::array_t<std::uint8_t, py::array::c_style>;
using NumberArray = py::array_t<std::int64_t, py::array::c_style>;

std::span<std::uint8_t> bytes_of(ByteArray& array) {
  return {array.mutable_data(), static_cast<std::size_t>(array.size())};
}

ByteArray draw_transforms(int box_rows, int box_columns, py::ssize_t count, std::uint64_t seed) {
  const Shape shape = Shape::boxed(box_rows, box_columns);
  ByteArray transforms({count, static_cast<py::ssize_t>(engine::transform_size(shape))});
  engine::draw_transforms(shape, seed, bytes_of(transforms));
  return transforms;
}

void invert_transforms(int box_rows, int box_columns, ByteArray transforms) {
  engine::invert_transforms(Shape::boxed(box_rows, box_columns), bytes_of(transforms));
}

// Both arrays are contiguous, with a grid for each transform.
void apply_transforms(int box_rows, int box_columns, const ByteArray& transforms,
                      const py::array& grids, py::array images) {
  const engine::CellArray cells{grids.data(), static_cast<std::size_t>(grids.itemsize()),
                                grids.dtype().kind() != 'b'};
  const std::span bytes(transforms.data(), static_cast<std::size_t>(transforms.size()));
  void* const out = images.mutable_data();
  const py::gil_scoped_release unlocked;
  engine::apply_transforms(Shape::boxed(box_rows, box_columns), bytes, cells, out);
}

// The table, and a name, a value and two bounds for each rate.
py::tuple score(const py::handle& call) {
  ops::ScoreRequest request;
  ArrayCall array_call(call, request);
  // Sizes may be mixed, unless the answers' grids are to fill one array.
  if (request.read.box == Shape{} && std::ranges::count(request.write.columns, "answer") == 0) {
    request.read.box.reset();
  }
  ops::Scores scores;
  const py::dict table = array_call.collect(
      [&](const ops::Context& context) { scores = ops::score(request, context).overall; });
  py::list rates;
  for (const ops::Rate& rate : scores.rates()) {
    rates.append(py::make_tuple(rate.name, rate.value, rate.low, rate.high));
  }
  return py::make_tuple(table, rates);
}

py::dict check_moves(const py::handle& call, const NumberArray& cells, const NumberArray& digits) {
  // A number too large for an int must not wrap round to a legal one.
  const auto narrow = [](std::int64_t number) {
    return static_cast<int>(std::clamp<std::int64_t>(number, -1, kCells));
  };
  ops::CheckMovesRequest request;
  for (py::ssize_t index = 0; index < std::min(cells.size(), digits.size()); ++index) {
    request.moves.push_back({narrow(cells.data()[index]), narrow(digits.data()[index])});
  }
  return ArrayCall(call, request).collect([&](const ops::Context& context) {
    ops::check_moves(request, context);
  });
}

}  // namespace

void bind_training(py::module_& module) {
  module.def("draw_transforms", draw_transforms);
  module.def("invert_transforms", invert_transforms);
  module.def("apply_transforms", apply_transforms);
  module.def("score", score);
  module.def("check_moves", check_moves);
}

}  // namespace bitdoku::python
