#pragma once

#include <cstdint>

#include "operations/run/context.hpp"

namespace bitdoku::ops {

struct ShuffleRequest : Request {
  std::uint64_t copies = 1;
  std::uint64_t seed = 0;
};

// A row for each copy of each record, made by a ShuffleJob: puzzle, solution, status, copy.
Summary shuffle(const ShuffleRequest& request, const Context& context);

}  // namespace bitdoku::ops
