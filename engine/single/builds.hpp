// Like the kernel, this solver is written once and compiled by each build_*.cpp, under the same
// rule: its headers include nothing from outside that is not included here first.
#pragma once

#include "bitslice/builds.hpp"
#include "single/single_solver.hpp"

namespace bitdoku::engine {

std::unique_ptr<SingleSolver> make_portable_single_solver();
std::unique_ptr<SingleSolver> make_avx2_single_solver();

}  // namespace bitdoku::engine
