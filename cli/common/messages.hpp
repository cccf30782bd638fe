// The words for what an operation reports.
#pragma once

#include <string>
#include <string_view>

#include "operations/run/diagnostic.hpp"
#include "operations/run/summary.hpp"

namespace bitdoku::cli {

std::string describe(const ops::Diagnostic& diagnostic);

// Errors in the input are shown even then; verdicts and advice are not.
bool is_shown_when_quiet(const ops::Diagnostic& diagnostic);

// "3 records in 1.2 ms (...): 3 unique; `remark`"
std::string summary_line(const ops::Summary& summary, std::string_view remark);
std::string stage_table(const RunTotals& totals);

}  // namespace bitdoku::cli
