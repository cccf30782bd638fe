#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace bitdoku {

enum class Status : std::uint8_t {
  kUnique,
  kMultiple,
  kSolved,  // a solution exists; uniqueness was not checked
  kUnsolvable,
  kConflict,
  kMalformed,
  kUndecided,
};

inline constexpr std::array<std::string_view, 7> kStatusNames = {
    "unique", "multiple", "solved", "unsolvable", "conflict", "malformed", "undecided"};

constexpr std::string_view name_of(Status status) {
  return kStatusNames[static_cast<std::size_t>(status)];
}

constexpr bool has_solution(Status status) { return status <= Status::kSolved; }

}  // namespace bitdoku
