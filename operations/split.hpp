#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "canonical/class_keys.hpp"
#include "operations/run/context.hpp"

namespace bitdoku::ops {

struct SplitRequest : Request {
  std::vector<double> ratios = {90, 10};  // a class goes to a part with a chance in proportion
  std::uint64_t seed = 0;
  engine::Sameness sameness = engine::Sameness::kIsomorph;
  std::vector<std::string>
      part_paths;  // one for each ratio; with none, a row gives each record's part
};

// Throws Error unless there are 2 to 100, each above 0.
void check_ratios(const std::vector<double>& ratios);

Summary split(const SplitRequest& request, const Context& context);

}  // namespace bitdoku::ops
