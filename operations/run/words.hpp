// Values as users write them, in a flag or in a Python argument. Each parser throws Error, saying
// what was expected.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cells/lines.hpp"
#include "core/rules.hpp"

namespace bitdoku::ops {

std::uint64_t parse_integer(std::string_view text, std::uint64_t least, std::uint64_t most);
double parse_positive_real(std::string_view text);
Shape parse_box(std::string_view text);  // "2x3"

// The place of `text` among `choices`.
std::size_t parse_choice(std::string_view text, std::span<const std::string_view> choices);

using io::split_list;

// The pieces before and after the first of `separators`.
std::pair<std::string_view, std::string_view> split_pair(std::string_view text,
                                                         std::string_view separators,
                                                         std::string_view example);

}  // namespace bitdoku::ops
