#pragma once

#include "bench/results.hpp"

namespace bitdoku::bench {

Machine this_machine();

}  // namespace bitdoku::bench
