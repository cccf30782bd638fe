#pragma once

#include <cstdint>

#include "operations/run/context.hpp"

namespace bitdoku::ops {

struct MinimizeRequest : Request {
  std::uint64_t seed = 0;  // picks the order in which givens are tried
};

// Rows: puzzle, solution, status, clues, original. Throws Error at pencilmarks.
Summary minimize(const MinimizeRequest& request, const Context& context);

// Of a batch of such a run. Null unless the record is a unique classic puzzle.
const Grid* minimized_puzzle(const Batch& batch, std::size_t record);

}  // namespace bitdoku::ops
