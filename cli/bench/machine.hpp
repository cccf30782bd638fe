#pragma once

#include "bench/results.hpp"

namespace bitdoku::cli::bench {

Machine this_machine();

}  // namespace bitdoku::cli::bench
