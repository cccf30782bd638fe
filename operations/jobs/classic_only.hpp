#pragma once

#include <fmt/core.h>

#include <string_view>

#include "core/batch.hpp"
#include "core/error.hpp"

namespace bitdoku::ops {

inline void require_classic_only(const Batch& batch, std::string_view command) {
  if (batch.general.empty()) return;
  throw Error(fmt::format(
      "{}:{}: {} takes only classic 9x9 puzzles, not other sizes, variants or pencilmarks",
      batch.origin->name, batch.line_of(batch.general.front().record), command));
}

}  // namespace bitdoku::ops
