#pragma once

#include "bench/results.hpp"
#include "bench/workload.hpp"

namespace bitdoku::cli::bench {

// Times every configuration and peer on the workload, in turn, so that a slow spell of the machine
// falls on all of them. One that fails keeps its reason and no time.
InputResults measure(const Workload& workload, const Settings& settings);

}  // namespace bitdoku::cli::bench
