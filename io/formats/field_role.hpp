#pragma once

#include <string>
#include <string_view>

namespace bitdoku::io {

// What a column's or a key's name suggests, in any letter case.
enum class FieldRole { kOther, kPuzzle, kSolution, kPuzzleOrClueCount, kClueCount };
FieldRole role_of(std::string_view field_name);

// "Clue_Count" as " cluecount ", to look for in a list of names with spaces around each.
std::string listed_name(std::string_view field_name);

}  // namespace bitdoku::io
