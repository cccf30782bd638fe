#pragma once

#include <pybind11/pybind11.h>

#include <string>
#include <vector>
#include "shim.hpp"

namespace bitdoku::python {

// Runs a command on threads of its own while this one, which holds the GIL, serves `host` (a
// bitdoku._host.Host) and watches for Ctrl-C. As a program, a failure is a message and exit code 2;
// otherwise it is thrown.
int run_in_python(std::vector<std::string> arguments, const pybind11::object& host,
                  bool as_program);

}  // namespace bitdoku::python
