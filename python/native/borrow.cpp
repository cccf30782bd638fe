#include "borrow.hpp"

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

namespace bitdoku::python {
namespace {

namespace py = pybind11;

std::optional<io::InputColumn> borrow_column(const py::handle& given) {
  if (given.is_none()) return std::nullopt;
  const auto [kind, items, offsets, presence, width] =
      unpack<io::InputColumn::Kind, py::array, py::object, py::object, std::size_t>(given);
  return io::InputColumn{.kind = kind,
                         .items = items.data(),
                         .item_size = static_cast<std::size_t>(items.itemsize()),
                         .width = width,
                         .offsets = static_cast<std::int64_t*>(memory_of(offsets)),
                         .presence = static_cast<io::Presence*>(memory_of(presence))};
}

}  // namespace

void* memory_of(const py::handle& array) {
  return array.is_none() ? nullptr : const_cast<void*>(array.cast<py::array>().data());
}

io::Chunk borrow_chunk(const py::handle& given) {
  using py::object;
  const auto [rows, puzzles, solutions, stated_clues, fields, bytes_in, rules] =
      unpack<std::size_t, object, object, object, object, std::uint64_t, object>(given);
  io::Chunk chunk{.rows = rows,
                  .puzzles = borrow_column(puzzles).value(),
                  .solutions = borrow_column(solutions),
                  .stated_clues = borrow_column(stated_clues),
                  .bytes_in = bytes_in};
  for (const py::handle field : fields) chunk.fields.push_back(*borrow_column(field));
  for (const py::handle rule : rules) chunk.rules.push_back(*borrow_column(rule));
  return chunk;
}

}  // namespace bitdoku::python
