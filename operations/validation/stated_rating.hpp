// The rating that a record claims for its puzzle. See docs/validating.md.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/batch.hpp"
#include "rating/scale.hpp"

namespace bitdoku::ops {

// A text that cannot be read states none of these.
struct StatedRating {
  std::string text;  // empty if the record says nothing
  std::optional<int> er, ep, ed;
  std::optional<engine::Grade> grade;
};

// "7.2", "ED=7.2/1.2/1.2", "7.2 1.2 1.2" or "diabolical". A lone number is ER, unless it is in a
// field named ep or ed.
StatedRating read_stated_rating(std::string_view text, std::string_view field_name = {});

// From the field of that name or number, else from the text after a line's puzzle, else from any
// field with "ED=". Throws Error if the input has no such field at all.
StatedRating stated_rating_of(const Batch& batch, std::size_t record, std::string_view field);

}  // namespace bitdoku::ops
