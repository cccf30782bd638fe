// A rating on the Sudoku Explainer scale, as the columns er, ep, ed and grade.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "operations/jobs/er_job.hpp"
#include "operations/run/run.hpp"

namespace bitdoku::ops {

using ErRatingOf = const std::optional<engine::ErRating>& (*)(const Batch&, std::size_t record);

std::vector<Column> er_columns(ErRatingOf rating_of = ErJob::rating_of);

bool is_er_column(const std::string& name);

}  // namespace bitdoku::ops
