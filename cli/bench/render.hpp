// The forms that results are written in, each in the file of its name.
#pragma once

#include <string>

#include "bench/results.hpp"

namespace bitdoku::cli::bench {

inline constexpr int kJsonSchema = 1;

std::string render_tables(const Results& results, bool as_markdown);
std::string render_json(const Results& results);
std::string render_plot(const Results& results);  // SVG

// Shared by the tables and the plot.
std::string three_figures(double number);              // "0.0123", "12.3", "1,230"
std::string describe_machine(const Results& results);  // one line
std::string describe_method(const Settings& settings);

}  // namespace bitdoku::cli::bench
