#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cells/read_options.hpp"
#include "pipeline/stages.hpp"

namespace bitdoku::io {

// Reads the inputs one after another, detecting the format of each. An input is a path, "-" for
// standard input, or, if no such file exists, a puzzle itself. Throws Error at once if one is
// missing. Each member of a folder or an archive is an Origin of its own, with that input's index.
std::unique_ptr<Source> open_inputs(const std::vector<std::string>& inputs,
                                    const ReadOptions& options);

// The same for bytes in memory, handed over at most `read_size` at a time.
std::unique_ptr<Source> open_memory(std::string name, std::string bytes, const ReadOptions& options,
                                    std::size_t read_size = 1 << 20);

}  // namespace bitdoku::io
