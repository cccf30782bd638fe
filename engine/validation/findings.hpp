// What can be wrong with a dataset, and the totals of a validation.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bitdoku::engine {

enum class FindingKind : std::uint8_t {
  kMalformed,
  kConflict,
  kUnsolvable,
  kMultiple,
  kUndecided,
  kSolutionMalformed,
  kSolutionMissing,
  kSolutionIncomplete,
  kSolutionChangesGiven,
  kSolutionBreaksRule,
  kClueCount,
  kRecordCount,
  kNotMinimal,
  kDuplicate,
  kEnginesDisagree,
  kRating,
};

inline constexpr auto kFindingNames = std::to_array<std::string_view>(
    {"malformed", "conflict", "unsolvable", "multiple", "undecided", "solution-malformed",
     "solution-missing", "solution-incomplete", "solution-changes-given", "solution-breaks-rule",
     "clue-count", "record-count", "not-minimal", "duplicate", "engines-disagree", "rating"});

constexpr std::size_t index_of(FindingKind kind) { return static_cast<std::size_t>(kind); }
constexpr std::string_view name_of(FindingKind kind) { return kFindingNames[index_of(kind)]; }

constexpr bool is_about_stored_solution(FindingKind kind) {
  return kind >= FindingKind::kSolutionMalformed && kind <= FindingKind::kSolutionBreaksRule;
}

using FindingSet = std::bitset<kFindingNames.size()>;
using FindingCounts = std::array<std::uint64_t, kFindingNames.size()>;

struct Finding {
  std::uint32_t record;  // in its batch; Batch::kNoRecord if it is about the whole input
  FindingKind kind;
  std::string detail;
  std::vector<int> cells;  // those at fault, if any can be named
};

// How good the stored solutions are, as a model's predictions. Puzzles without a solution are left
// out; a missing or malformed prediction has no cell right.
struct Accuracy {
  std::uint64_t solutions = 0;
  std::uint64_t valid_solutions = 0;
  std::uint64_t cells = 0;
  std::uint64_t right_cells = 0;
  std::uint64_t blank_cells = 0;  // those that the puzzle leaves open
  std::uint64_t right_blank_cells = 0;

  Accuracy& operator+=(const Accuracy& other);
};

struct ValidationTotals {
  FindingCounts findings{};
  FindingCounts allowed{};  // found, and waived
  std::uint64_t rejected_records = 0;
  std::vector<std::uint64_t> puzzles_by_clues;  // no longer than it has to be
  Accuracy accuracy;

  std::uint64_t finding_count() const;
  void count_clues(std::size_t clues, std::uint64_t puzzles = 1) {
    if (clues >= puzzles_by_clues.size()) puzzles_by_clues.resize(clues + 1);
    puzzles_by_clues[clues] += puzzles;
  }

  ValidationTotals& operator+=(const ValidationTotals& other);
};

}  // namespace bitdoku::engine
