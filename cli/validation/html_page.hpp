#pragma once

#include <string>
#include <vector>

#include "shim.hpp"
#include "validation/collector.hpp"

namespace bitdoku::cli {

// One self-contained page, without scripts: the counts, plots, and the examples drawn as grids.
std::string validation_page(const std::vector<std::string>& inputs, std::uint64_t records,
                            const ValidationCollector& found);

}  // namespace bitdoku::cli
