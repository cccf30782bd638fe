#pragma once

#include <string>

#include "operations/validation/collector.hpp"

namespace bitdoku::cli {

// The example's grid as inline SVG, with its clues and the cells at fault, and under it the names
// of its constraints. Its colours and fonts are those of html_page.cpp.
std::string draw_puzzle(const ops::Example& example);

}  // namespace bitdoku::cli
