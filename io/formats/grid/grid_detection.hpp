#pragma once

#include <memory>

#include "formats/text/survey.hpp"
#include "records/reader.hpp"

namespace bitdoku::io {

// The reader for the surveyed text if it has a row on each line, or else null.
std::shared_ptr<Reader> read_as_grids(const Survey& survey, bool can_look_ahead,
                                      const ReadOptions& options);

}  // namespace bitdoku::io
