#pragma once

#include <vector>

#include "analysis/worksheet.hpp"
#include "operations/run/context.hpp"

namespace bitdoku::ops {

struct CheckMovesRequest : Request {
  std::vector<engine::Candidate> moves;  // one for each record
};

// Rows: legal, right (some solution of the board has the move), deducible, technique. Throws Error
// at a board that is not classic, or that has no move.
Summary check_moves(const CheckMovesRequest& request, const Context& context);

}  // namespace bitdoku::ops
