#pragma once

#include <memory>
#include <string>

#include "formats/detection.hpp"

namespace bitdoku::io {

// The reader for an OpenSudoku XML file. Null if the head ends before the first game's tag does.
// Throws Error for any other XML.
std::shared_ptr<Reader> detect_opensudoku(const std::string& name, const Head& head,
                                          const ReadOptions& options);

}  // namespace bitdoku::io
