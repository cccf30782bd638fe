// Views of the types in bitdoku/_columns.py, whose arrays must outlive them.
#pragma once

#include <pybind11/pybind11.h>

#include "formats/columns/chunk.hpp"

namespace bitdoku::python {

void* memory_of(const pybind11::handle& array);  // null for None
io::Chunk borrow_chunk(const pybind11::handle& chunk);

}  // namespace bitdoku::python
