#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/rating.hpp"
#include "operations/run/context.hpp"
#include "rating/scale.hpp"

namespace bitdoku::ops {

enum class Scale : std::uint8_t { kRating, kEr };
inline constexpr std::array<std::string_view, 2> kScaleNames = {"rating", "er"};

struct ExplainRequest : Request {
  Scale scale = Scale::kRating;
};

// Rows with `steps` if the format is JSON or JSON Lines; otherwise text, with a drawing of each
// puzzle. Throws Error at a puzzle that is not classic.
Summary explain(const ExplainRequest& request, const Context& context);

// Empty unless the record's status is kUnique. A rating that runs out of time makes it kUndecided.
struct Explained {
  std::string steps;           // as JSON, or in words
  std::string_view technique;  // the hardest
  std::string verdict;         // the rating, in words
  engine::Rating rating;
  std::optional<engine::ErRating> er_rating;
};
const Explained& explanation_of(const Batch& batch, std::size_t record);

}  // namespace bitdoku::ops
