// What the name of a column, a key or an attribute says about its value, in any letter case.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace bitdoku::io {

// Under which a map of regions is read, whatever its field is called.
inline constexpr std::string_view kRegionsField = "regions";

enum class FieldRole : std::uint8_t { kOther, kPuzzle, kSolution, kPuzzleOrClueCount, kClueCount };
FieldRole role_of(std::string_view field_name);

constexpr bool may_name_puzzle(FieldRole role) {
  return role == FieldRole::kPuzzle || role == FieldRole::kPuzzleOrClueCount;
}
constexpr bool may_name_count(FieldRole role) { return role >= FieldRole::kPuzzleOrClueCount; }

// "Clue_Count" as " cluecount ", to look for in a list of names with spaces around each.
std::string listed_name(std::string_view field_name);
bool has_listed(std::string_view names, std::string_view listed);
bool is_among(std::string_view name, std::string_view names);  // both in one step

// In a chat, each turn is an object that names its speaker.
enum class Speaker : std::uint8_t { kNone, kUser, kModel, kSystem };
Speaker speaker_in(std::string_view key, std::string_view value);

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
  kClues,            // of a constraint in rules/catalog.hpp; a mere number under it is no rule
  kClueFlag,         // such a constraint that is only on or off
  kRuleSet,          // an object of rules
  kUnsupportedRule,  // a well-known constraint that we cannot solve
};

// Of "data.cages", as --keep names a nested member, the last part counts.
Topic topic_of(std::string_view key);

constexpr bool is_rule(Topic topic) { return topic >= Topic::kBox; }
constexpr bool is_unsupported(Topic topic) { return topic >= Topic::kUnsupportedRule; }

// A value below is JSON text, or a table's cell.
constexpr bool is_container(std::string_view value) {
  return value.starts_with('{') || value.starts_with('[');
}

// Not null, false, 0, "", [] or {}.
bool says_something(std::string_view value);

// Whether the member switches a rule on. "ratio": 0.3 and "rules": "As usual" do not.
bool states_rule(Topic topic, std::string_view value);

// Whether the line names a cell, as in "17: r1c4 r1c5".
bool names_cell(std::string_view line);

}  // namespace bitdoku::io
