#include "borrow.hpp"

#include <pybind11/stl.h>

namespace bitdoku::python {
namespace {

namespace py = pybind11;

std::optional<io::InputColumn> borrow_column(const py::handle& given) {
  if (given.is_none()) return std::nullopt;
  return io::InputColumn{.kind = given.attr("kind").cast<io::InputColumn::Kind>(),
                         .items = memory_of(given.attr("items")),
                         .item_size = given.attr("items").attr("itemsize").cast<std::size_t>(),
                         .width = given.attr("width").cast<std::size_t>(),
                         .offsets = static_cast<std::int64_t*>(memory_of(given.attr("offsets"))),
                         .presence = static_cast<io::Presence*>(memory_of(given.attr("presence")))};
}

}  // namespace

void* memory_of(const py::handle& array) {
  return array.is_none() ? nullptr : array.cast<py::buffer>().request().ptr;
}

io::Chunk borrow_chunk(const py::handle& given) {
  io::Chunk chunk{.rows = given.attr("rows").cast<std::size_t>(),
                  .puzzles = borrow_column(given.attr("puzzles")).value(),
                  .solutions = borrow_column(given.attr("solutions")),
                  .stated_clues = borrow_column(given.attr("stated_clues")),
                  .bytes_in = given.attr("bytes_in").cast<std::uint64_t>()};
  for (const py::handle field : given.attr("fields")) chunk.fields.push_back(*borrow_column(field));
  for (const py::handle rule : given.attr("rules")) chunk.rules.push_back(*borrow_column(rule));
  return chunk;
}

}  // namespace bitdoku::python
