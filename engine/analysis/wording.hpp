// The phrases that steps are told in, on either scale. All are plain ASCII that JSON need not
// escape.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/techniques.hpp"

namespace bitdoku::engine {

using Names = std::vector<std::string>;

Names cell_names(CellSet cells);
Names digit_names(unsigned digits);
Names unit_names(unsigned units);

// "a, b and c".
std::string listed(const Names& names, std::string_view last_link = " and ");

// "3 from r1c1 and r1c2; 7 from r1c2".
std::string removals(const std::vector<Candidate>& removed);

// "in box 1, 5 fits only in r2c3".
std::string reason_for(const Pattern& pattern);

std::string json_strings(const Names& names);
std::string json_candidates(const std::vector<Candidate>& candidates);

}  // namespace bitdoku::engine
