#pragma once

#include <cstdint>

#include "operations/run/context.hpp"

namespace bitdoku::ops {

struct CountRequest : Request {
  std::uint64_t limit = kDefaultLimit;

  Goal goal() const { return {limit, Wanted::kCountOnly, timeout_seconds}; }
  bool is_exact(const Outcome& outcome) const {
    return !outcome.timed_out && outcome.count < limit;
  }
};

// Rows: puzzle, count, exact, status.
Summary count(const CountRequest& request, const Context& context);

}  // namespace bitdoku::ops
