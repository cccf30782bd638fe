// How `bitdoku census` writes what it has counted.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "operations/census.hpp"

namespace bitdoku::cli {

struct CensusAnswer {
  std::string text;
  std::string json;
};

// With `colors`, a polynomial is evaluated there.
CensusAnswer answer_of(const ops::Census& census, const ops::CensusRequest& request,
                       std::optional<std::uint32_t> colors);

}  // namespace bitdoku::cli
