#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "core/notation.hpp"
#include "core/rules.hpp"

namespace bitdoku::io {

// A grid for people, with rulers between its boxes, as whole lines of one length.
std::string draw_grid(std::span<const std::uint8_t> cells, const Shape& shape = {},
                      const Notation& notation = {}, char blank = '.');

}  // namespace bitdoku::io
