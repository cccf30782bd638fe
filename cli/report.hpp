// What a finished run says about itself: in a line, in a table of stages, and as JSON.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bitslice/kernel.hpp"
#include "pipeline/pipeline.hpp"
#include "shim.hpp"
#include "tally.hpp"
#include "writers/json_writer.hpp"

namespace bitdoku::cli {

struct Report {
  RunTotals totals;
  Isa isa = Isa::kPortable;
  StatusCounts statuses{};
  std::vector<std::pair<std::string_view, std::uint64_t>> findings;

  // A command's own additions: to the summary line, below it, and to the JSON object.
  std::string remark;
  std::string details;
  std::function<void(JsonWriter&)> add_members;

  std::string summary() const;
  std::string stage_table() const;
  std::string json() const;
};

}  // namespace bitdoku::cli
