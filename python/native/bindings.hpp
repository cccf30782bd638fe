// The parts of bitdoku._core, whose types are declared in bitdoku/_core.pyi.
#pragma once

#include <pybind11/pybind11.h>

namespace bitdoku::python {

void bind_operations(pybind11::module_& module);  // on arrays
void bind_mining(pybind11::module_& module);      // vicinity and filter, on arrays
void bind_datasets(pybind11::module_& module);
void bind_training(pybind11::module_& module);
void bind_texts(pybind11::module_& module);
void bind_command_line(
    pybind11::module_& module);  // for `python -m bitdoku`, run() and the cluster

}  // namespace bitdoku::python
