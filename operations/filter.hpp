#pragma once

#include <string>
#include <vector>

#include "operations/corpus/matches.hpp"

namespace bitdoku::ops {

struct FilterRequest : Request {
  std::vector<std::string> conditions;    // such as "clues<=18"; all must hold
  std::vector<std::string> in_files;      // if there are any, a record's class must be in one
  std::vector<std::string> not_in_files;  // and in none of these
  CorpusOptions corpus;
  std::string sort_column;
  bool is_reversed = false;
};

// Copies the records that pass, or converts them if the request names a format or columns, which
// may be any of `analyze`. The figure `kept_records` counts them.
Summary filter(const FilterRequest& request, const Context& context);

}  // namespace bitdoku::ops
