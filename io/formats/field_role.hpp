#pragma once

#include <string_view>

namespace bitdoku {

// What a column's or a key's name suggests, in any letter case.
enum class FieldRole { kOther, kPuzzle, kSolution, kPuzzleOrClueCount, kClueCount };
FieldRole role_of(std::string_view field_name);

}  // namespace bitdoku
