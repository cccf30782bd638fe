// Passes by whole processes: a peer's, and ours under the same conditions.
#pragma once

#include <optional>
#include <string>

#include "bench/peer_files.hpp"
#include "bench/results.hpp"
#include "bench/settings.hpp"

namespace bitdoku::cli::bench {

// A solver that the shell starts.
struct Program {
  std::string script;  // with {file}, {output} and {limit} yet to be filled in
  std::string name;    // the script's $0
};

Program program_of(const Peer& peer);
Program own_program(const Configuration& configuration, Mode mode);

// Whether the peer's command says which mode it is to run in.
bool follows_mode(const Peer& peer);

// Throws Error if the process fails, runs out of time or gives a wrong answer.
Sample run_process_pass(const PeerFiles& files, const Program& program, Mode mode,
                        double timeout_seconds);

// How long the program takes over one easy puzzle, at best. Nothing if it fails there.
std::optional<double> time_start_up(const Program& program, Mode mode, double timeout_seconds);

}  // namespace bitdoku::cli::bench
