// A validation's totals, for a terminal and for a report.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shim.hpp"
#include "validation/findings.hpp"
#include "writers/json_writer.hpp"

namespace bitdoku::cli {

std::string validation_verdict(const ValidationTotals& totals);  // "3 findings in 2 records"
std::string validation_details(const ValidationTotals& totals);  // findings, accuracy, clue counts
void add_validation_members(JsonWriter& json, const ValidationTotals& totals);

// "99.50%". Only all is 100%, and only none is 0%.
std::string format_share(std::uint64_t part, std::uint64_t whole);

struct Bar {
  std::string label;
  std::uint64_t count;
};

// From the fewest clues to the most, in ranges if single counts would take more than `most_bars`.
std::vector<Bar> clue_histogram(const ValidationTotals& totals, std::size_t most_bars);
std::uint64_t tallest(const std::vector<Bar>& bars);

}  // namespace bitdoku::cli
