#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/stages.hpp"

namespace bitdoku::io {

struct NamedSource {
  std::string name;  // replaces the source's own, unless it is empty
  std::unique_ptr<Source> source;
  std::optional<std::size_t> input;  // of the run, where one has several links
};

// Sources of one input each, and of any kinds, read one after another as the inputs of one run.
std::unique_ptr<Source> chain_sources(std::vector<NamedSource> links);

}  // namespace bitdoku::io
