#pragma once

#include <cstdint>

#include "operations/run/context.hpp"

namespace bitdoku::ops {

struct SolveRequest : Request {
  enum class Solutions : std::uint8_t {
    kSmallest,  // and prove it unique
    kFirst,     // any one, with no proof
    kAll,       // a row for each of the `limit` smallest
  };
  Solutions solutions = Solutions::kSmallest;
  std::uint64_t limit = kDefaultLimit;

  Goal goal() const;  // unless kAll
};

// Rows: puzzle, solution, status.
Summary solve(const SolveRequest& request, const Context& context);

}  // namespace bitdoku::ops
