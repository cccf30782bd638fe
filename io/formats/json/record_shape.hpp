// Decides, from the puzzles seen in a value, what makes one record.
#pragma once

#include <cstddef>

#include "formats/json/survey.hpp"

namespace bitdoku::io::json {

// The site that sets the pattern: the first with a puzzle's name, else the first that is not full,
// else the first. Null if all are damaged, or if the sound ones look like their solutions.
const Site* leading_site(const Sites& sites);

// How many steps from the surveyed value the record around `lead` lies. A record is the largest
// value that holds no other puzzle, but no list. `value_repeats` if more values follow this one.
std::size_t record_depth(const Site& lead, const Sites& sites, bool value_repeats);

// How many last steps the paths have in common.
std::size_t common_ending(const Path& first, const Path& second);

}  // namespace bitdoku::io::json
