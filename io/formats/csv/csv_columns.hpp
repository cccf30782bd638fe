#pragma once

#include <optional>

#include "formats/csv/csv_reader.hpp"
#include "formats/text/survey.hpp"

namespace bitdoku::io {

// The table that the surveyed text is, with its columns found by name and by content. Nothing if it
// reads better as lines. Throws Error where the columns are ambiguous or not there.
std::optional<CsvLayout> find_csv_layout(const Survey& survey, const ReadOptions& options);

// The same choice for a table that is not text, from its names and its first rows spelled as text.
// Only the layout's `puzzle`, `solution` and `clues` are set.
CsvLayout find_columns(const std::vector<std::string>& names,
                       const std::vector<std::vector<std::string>>& rows,
                       const ReadOptions& options);

}  // namespace bitdoku::io
