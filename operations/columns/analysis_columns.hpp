// The columns of `analyze`, which `filter` and `vicinity` test too.
#pragma once

#include <string>
#include <vector>

#include "operations/jobs/analyze_job.hpp"
#include "operations/run/run.hpp"

namespace bitdoku::ops {

Table analysis_table();

// What an AnalyzeJob must work out for the columns among `names`, and no more.
AnalyzeJob::Plan plan_for(const std::vector<std::string>& names, const Request& request);

// Those of `names` that are empty unless a record is a classic puzzle, with commas between.
std::string classic_only_among(const std::vector<std::string>& names);

}  // namespace bitdoku::ops
