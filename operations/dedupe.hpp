#pragma once

#include <string>

#include "operations/corpus/matches.hpp"

namespace bitdoku::ops {

struct DedupeRequest : Request {
  CorpusOptions corpus;
  bool copies_records = true;
  std::string duplicates_path;  // for a row about each record that is left out
};

// Copies the first record of each class, or converts it as filter() does. The finding `duplicate`
// counts the others.
Summary dedupe(const DedupeRequest& request, const Context& context);

}  // namespace bitdoku::ops
