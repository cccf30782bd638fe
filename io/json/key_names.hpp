// What a key's name says about its value, beyond role_of().
#pragma once

#include <cstdint>
#include <string_view>

namespace bitdoku::io::json {

enum class Topic : std::uint8_t {
  kOther,
  kMetadata,  // describes a file or a puzzle, and changes no rule
  kDrawing,   // what f-puzzles only draws or uses in its editor

  // The rest are rules.
  kBox,
  kLatin,
  kDiagonals,
  kMainDiagonal,
  kAntiDiagonal,
  kCages,
  kSandwiches,
  kRuleSet,          // an object of rules
  kUnsupportedRule,  // its name is also a common word, so a number under it is no rule
  kUnsupportedFlag,
};

// Of "data.cages", as --keep names a nested member, the last part counts.
Topic topic_of(std::string_view key);

constexpr bool is_rule(Topic topic) { return topic >= Topic::kBox; }
constexpr bool is_unsupported(Topic topic) { return topic >= Topic::kUnsupportedRule; }

// Whether the member switches a rule on. "ratio": 0.3 and "rules": "As usual" do not.
bool states_rule(Topic topic, std::string_view value);

// Whether the value is an array of rows whose cells are objects, as f-puzzles writes its grid.
bool has_cell_objects(std::string_view value);

}  // namespace bitdoku::io::json
