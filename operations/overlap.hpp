#pragma once

#include "operations/corpus/matches.hpp"

namespace bitdoku::ops {

struct OverlapRequest : Request {
  CorpusOptions corpus;
};

// A row, and an `overlap` finding, for each record of a later input that is also in the first.
Summary overlap(const OverlapRequest& request, const Context& context);

}  // namespace bitdoku::ops
