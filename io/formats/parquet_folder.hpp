// A folder of Parquet shards, as Hugging Face stores a dataset.
#pragma once

#include <string>
#include <vector>

#include "cells/read_options.hpp"

namespace bitdoku::io {

// The members to read, text files with puzzles included; the others are reported as skipped. Empty
// unless the path is a folder with Parquet in it.
std::vector<std::string> shards_in_parquet_folder(const std::string& path,
                                                  const ReadOptions& options);

}  // namespace bitdoku::io
