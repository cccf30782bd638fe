// Views of the types in bitdoku/_columns.py, whose arrays must outlive them.
#pragma once

#include <pybind11/pybind11.h>

#include <tuple>
#include <utility>

#include "formats/columns/chunk.hpp"

namespace bitdoku::python {

// The members of a named tuple. Looking them up by name, or as pybind11 reads any sequence, would
// take a fifth of a small call.
template <class... Members>
std::tuple<Members...> unpack(const pybind11::handle& given) {
  const auto members = given.cast<pybind11::tuple>();
  return [&]<std::size_t... kPlace>(std::index_sequence<kPlace...>) {
    return std::tuple<Members...>(members[kPlace].template cast<Members>()...);
  }(std::index_sequence_for<Members...>());
}

void* memory_of(const pybind11::handle& array);  // null for None
io::Chunk borrow_chunk(const pybind11::handle& chunk);

}  // namespace bitdoku::python
