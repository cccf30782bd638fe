#pragma once

#include "bench/peer_files.hpp"
#include "bench/settings.hpp"

namespace bitdoku::cli::bench {

// Reads what a process printed for these puzzles, and throws Error at the first answer
// that is wrong, missing or one too many. docs/benchmarking.md lists the forms that it understands.
void check_peer_answers(const PeerFiles& files, Mode mode, const io::TemporaryFile& answers);

}  // namespace bitdoku::cli::bench
