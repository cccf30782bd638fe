#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "canonical/class_keys.hpp"
#include "operations/run/context.hpp"

namespace bitdoku::ops {

// A number of records; with none, the part takes those that the others leave.
using PartSize = std::optional<std::uint64_t>;

struct SplitRequest : Request {
  std::vector<double> ratios = {90, 10};  // a class goes to a part with a chance in proportion
  std::vector<PartSize> sizes;            // in place of the ratios
  std::string stratify;                   // a field, or a column of `analyze`
  std::uint64_t seed = 0;
  engine::Sameness sameness = engine::Sameness::kIsomorph;
  std::vector<std::string> part_paths;  // one for each part; with none, rows give the parts

  std::size_t parts() const { return sizes.empty() ? ratios.size() : sizes.size(); }
};

// Throws Error unless there are 2 to 100, each above 0.
void check_ratios(const std::vector<double>& ratios);

// "rest,1000,1000". Throws Error.
std::vector<PartSize> parse_sizes(std::string_view text);

// With sizes or strata, the input waits on disk until it has all been seen. Throws Error if the
// sizes cannot be met.
Summary split(const SplitRequest& request, const Context& context);

}  // namespace bitdoku::ops
