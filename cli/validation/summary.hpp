// A validation's totals, for a terminal.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "validation/findings.hpp"

namespace bitdoku::cli {

std::string validation_verdict(
    const engine::ValidationTotals& totals);  // "3 findings in 2 records"
std::string validation_details(
    const engine::ValidationTotals& totals);  // findings, accuracy, clue counts

struct Bar {
  std::string label;
  std::uint64_t count;
};

// From the fewest clues to the most, in ranges if single counts would take more than `most_bars`.
std::vector<Bar> clue_histogram(const engine::ValidationTotals& totals, std::size_t most_bars);
std::uint64_t tallest(const std::vector<Bar>& bars);

}  // namespace bitdoku::cli
