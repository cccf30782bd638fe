#pragma once

#include "operations/run/context.hpp"

namespace bitdoku::ops {

struct AnalyzeRequest : Request {};

// Rows: see docs/analysis.md. Only the columns that the request writes are worked out, by an
// AnalyzeJob.
Summary analyze(const AnalyzeRequest& request, const Context& context);

}  // namespace bitdoku::ops
