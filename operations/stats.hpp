#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "operations/run/context.hpp"

namespace bitdoku::ops {

struct StatsRequest : Request {
  std::vector<std::string> count_by;  // fields, or columns of `analyze`, beside the usual ones
};

// How many records have each value of one column, in the values' order. "" stands for none.
struct Histogram {
  std::string name;
  std::vector<std::pair<std::string, std::uint64_t>> counts;
};

// Its `figures` are exact_duplicates, isomorphic_duplicates, distinct_solutions and
// essentially_different_solutions.
struct DatasetCard : Summary {
  std::vector<Histogram> histograms;
};

// Writes no rows. What is wrong with the records is counted, and is no fault.
DatasetCard stats(const StatsRequest& request, const Context& context);

std::string to_json(const DatasetCard& card);

}  // namespace bitdoku::ops
