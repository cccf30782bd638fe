#pragma once

#include "bench/results.hpp"
#include "bench/workload.hpp"

namespace bitdoku::cli::bench {

// Runs the workload through the pipeline as the mode's command would, with CSV to /dev/null.
// Throws Error if an answer is wrong, or if the engine refuses the puzzles.
//
// With a timeout (0 is none) the pass is a trial, which also throws once that time is up. Its own
// time is not representative.
Sample run_pipeline_pass(const Workload& workload, const Configuration& configuration, Mode mode,
                         double timeout_seconds);

}  // namespace bitdoku::cli::bench
