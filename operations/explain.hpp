#pragma once

#include "operations/run/context.hpp"

namespace bitdoku::ops {

struct ExplainRequest : Request {};

// Rows with `steps` if the format is JSON or JSON Lines; otherwise text, with a drawing of each
// puzzle. Throws Error at a puzzle that is not classic.
Summary explain(const ExplainRequest& request, const Context& context);

}  // namespace bitdoku::ops
