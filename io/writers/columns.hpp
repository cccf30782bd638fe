// Columns that several commands share.
#pragma once

#include <vector>

#include "writers/table.hpp"

namespace bitdoku::io {

Column puzzle_column();    // empty for a malformed record
Column solution_column();  // the job's; empty unless the record's status has one
Column rules_column();     // as JSON; empty under classic rules
Column status_column();    // without statuses: "malformed", or empty

std::vector<Column> position_columns();  // file, line, record

}  // namespace bitdoku::io
