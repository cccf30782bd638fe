// Single moves, as an agent makes them.
#pragma once

#include <optional>

#include "analysis/techniques.hpp"
#include "analysis/worksheet.hpp"
#include "core/grid.hpp"

namespace bitdoku::engine {

// Whether the move puts a digit in a blank cell, and no peer holds that digit. Any numbers will do.
bool is_legal(const Grid& board, Candidate move);

// The hardest technique that it takes to find a legal move with no other digit written in first,
// going through patterns easiest first. Nothing if they do not lead to it. The board's digits must
// not clash.
std::optional<Technique> technique_for(const Grid& board, Candidate move);

}  // namespace bitdoku::engine
