#pragma once

#include <string>
#include <vector>

#include "operations/validate.hpp"

namespace bitdoku::cli {

// One self-contained page, without scripts: the counts, plots, and the examples drawn as grids.
std::string validation_page(const std::vector<std::string>& inputs,
                            const ops::ValidateSummary& summary);

}  // namespace bitdoku::cli
