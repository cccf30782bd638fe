// What `stats` found, for people.
#pragma once

#include <string>
#include <vector>

#include "operations/stats.hpp"

namespace bitdoku::cli {

std::string card_as_text(const ops::DatasetCard& card);
std::string card_as_markdown(const ops::DatasetCard& card);
std::string card_as_page(const ops::DatasetCard& card, const std::vector<std::string>& inputs);

}  // namespace bitdoku::cli
