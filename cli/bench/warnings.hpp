#pragma once

#include <string>
#include <vector>

#include "bench/results.hpp"

namespace bitdoku::cli::bench {

// Why the times of an input may mislead: a busy machine, or too little work for a process.
std::vector<std::string> warnings_about(const InputResults& input);

}  // namespace bitdoku::cli::bench
