// Passes by whole processes: a peer's, and ours under the same conditions.
#pragma once

#include "bench/results.hpp"
#include "bench/workload.hpp"

namespace bitdoku::cli::bench {

// Whether the peer's command says which mode it is to run in.
bool follows_mode(const Peer& peer);

// Both throw Error if the process fails, runs out of time or gives a wrong answer.
Sample run_peer_pass(const Workload& workload, const Peer& peer, Mode mode, double timeout_seconds);
Sample run_own_pass(const Workload& workload, const Configuration& configuration, Mode mode,
                    double timeout_seconds);

}  // namespace bitdoku::cli::bench
