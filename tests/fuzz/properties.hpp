#pragma once

#include <string>
#include <string_view>

#include "cells/read_options.hpp"

namespace bitdoku::test {

using namespace io;

// Detection starts afresh after each read, so small reads take many times as long as the rest.
enum class Checks { kQuick, kAll };

// What must hold for any bytes at all:
// - neither the records nor an error depend on the size of reads and batches;
// - a format that is detected in the start of the bytes is the one detected in all of them;
// - the records' raw bytes are pieces of the input, in order, and an error names the input.
// Returns the first that does not hold, or nothing.
std::string broken_property(const std::string& bytes, const ReadOptions& options,
                            Checks checks = Checks::kAll);

// Options for a family of formats ("json", "text" or "xml"); most choices leave all to detection.
ReadOptions options_for(std::string_view family, std::size_t choice);

}  // namespace bitdoku::test
