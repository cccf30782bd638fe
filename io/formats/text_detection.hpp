#pragma once

#include "formats/detection.hpp"

namespace bitdoku::io {

// detect_format() for lines, pairs, grids and CSV.
std::shared_ptr<Reader> detect_text(const Head& head, const ReadOptions& options);

}  // namespace bitdoku::io
