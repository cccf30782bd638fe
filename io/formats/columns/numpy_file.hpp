// .npy and .npz files, read a few megabytes at a time. Each array is a column.
#pragma once

#include <string>

#include "formats/columns/column_source.hpp"

namespace bitdoku::io {

// A regular file that begins as an array does, or a zip with the extension .npz.
bool is_numpy_file(const std::string& path);

ColumnInput open_numpy(const std::string& path, const ReadOptions& options);

}  // namespace bitdoku::io
