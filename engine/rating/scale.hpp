// The scale of Nicolas Juillerat's Sudoku Explainer 1.2.1. See docs/rating.md.
//
// Ratings are whole tenths: 72 is 7.2.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace bitdoku::engine {

struct ErRating {
  int er = 0;  // the hardest step of all; 0 for a full grid
  int ep = 0;  // the hardest up to the first placement
  int ed = 0;  // the first

  friend bool operator==(const ErRating&, const ErRating&) = default;
};

std::string rating_text(int tenths);                         // "7.2"
std::optional<int> rating_from_text(std::string_view text);  // "7.2", "7", "7.20" or "7,2"

// ---- Grades ----

enum class Grade : std::uint8_t { kEasy, kMedium, kHard, kDiabolical, kExtreme };

inline constexpr std::array<std::string_view, 5> kGradeNames = {"easy", "medium", "hard",
                                                                "diabolical", "extreme"};

inline constexpr int kNoCeiling = 999;

struct ErRange {
  int least = 0;
  int most = kNoCeiling;

  constexpr bool contains(int er) const { return least <= er && er <= most; }
  friend bool operator==(const ErRange&, const ErRange&) = default;
};

constexpr ErRange range_of(Grade grade) {
  constexpr std::array kStarts = {0, 15, 25, 50, 90, kNoCeiling + 1};
  const auto at = static_cast<std::size_t>(grade);
  return {kStarts[at], kStarts[at + 1] - 1};
}

constexpr std::string_view name_of(Grade grade) {
  return kGradeNames[static_cast<std::size_t>(grade)];
}

// Throws Error if no puzzle is known to have an ER in the range.
void check_er_range(ErRange range);

Grade grade_of(int er);
std::optional<Grade> grade_named(std::string_view name);

// ---- Techniques ----

// In the order in which they are tried.
enum class Method : std::uint8_t {
  kFullHouse,
  kHiddenSingle,
  kDirectPointing,
  kDirectClaiming,
  kDirectHiddenPair,
  kNakedSingle,
  kDirectHiddenTriple,
  kPointing,
  kClaiming,
  kNakedPair,
  kXWing,
  kHiddenPair,
  kNakedTriple,
  kSwordfish,
  kHiddenTriple,
  kXyWing,
  kXyzWing,
  kUniqueLoop,
  kNakedQuad,
  kJellyfish,
  kHiddenQuad,
  kBug,
  kAlignedPair,
  kXCycle,
  kYCycle,
  kXChain,
  kCycle,
  kChain,
  kAlignedTriple,
  kNishio,
  kForcingChains,
  kDynamic,
  kDynamicPlus,  // and from here on, each may use inside its chains:
  kNestedChains,
  kNestedForcingChains,
  kNestedDynamic,
  kNestedTwice,
};

struct MethodFacts {
  int rating;  // the least that a step can have
  std::string_view name;
  std::string_view title;
};

inline constexpr auto kMethods = std::to_array<MethodFacts>({
    {10, "full-house", "Full house"},
    {12, "hidden-single", "Hidden single"},
    {17, "direct-pointing", "Direct pointing"},
    {19, "direct-claiming", "Direct claiming"},
    {20, "direct-hidden-pair", "Direct hidden pair"},
    {23, "naked-single", "Naked single"},
    {25, "direct-hidden-triple", "Direct hidden triple"},
    {26, "pointing", "Pointing"},
    {28, "claiming", "Claiming"},
    {30, "naked-pair", "Naked pair"},
    {32, "x-wing", "X-Wing"},
    {34, "hidden-pair", "Hidden pair"},
    {36, "naked-triple", "Naked triple"},
    {38, "swordfish", "Swordfish"},
    {40, "hidden-triple", "Hidden triple"},
    {42, "xy-wing", "XY-Wing"},
    {44, "xyz-wing", "XYZ-Wing"},
    {45, "unique-loop", "Unique loop"},
    {50, "naked-quad", "Naked quad"},
    {52, "jellyfish", "Jellyfish"},
    {54, "hidden-quad", "Hidden quad"},
    {56, "bug", "BUG"},
    {62, "aligned-pair", "Aligned pair exclusion"},
    {65, "x-cycle", "X-Cycle"},
    {65, "y-cycle", "Y-Cycle"},
    {66, "x-chain", "X-Chain"},
    {70, "cycle", "Cycle"},
    {70, "chain", "Chain"},
    {75, "aligned-triple", "Aligned triple exclusion"},
    {75, "nishio", "Nishio"},
    {80, "forcing-chains", "Forcing chains"},
    {85, "dynamic", "Dynamic chains"},
    {90, "dynamic-plus", "Dynamic chains with patterns"},
    {95, "nested-chains", "Dynamic chains with chains"},
    {100, "nested-forcing-chains", "Dynamic chains with forcing chains"},
    {105, "nested-dynamic", "Dynamic chains with dynamic chains"},
    {110, "nested-twice", "Dynamic chains, nested twice"},
});
static_assert(kMethods.size() == static_cast<std::size_t>(Method::kNestedTwice) + 1);

constexpr const MethodFacts& facts_of(Method method) {
  return kMethods[static_cast<std::size_t>(method)];
}

// ---- Chains ---- A tenth is added for each of 4, 6, 8, 12, 16, 24, ... that nodes - 2 exceeds.

inline constexpr int kAnyLength = 30000;

// The most nodes that a chain can have at this rating or below; 0 if it has none so low.
constexpr int most_nodes(Method method, int rating) {
  const int tenths = rating - facts_of(method).rating;
  if (tenths < 0) return 0;
  if (tenths > 25) return kAnyLength;
  return ((tenths % 2 == 0 ? 4 : 6) << tenths / 2) + 2;
}

constexpr int chain_rating(Method method, int nodes) {
  int rating = facts_of(method).rating;
  while (most_nodes(method, rating) < nodes && most_nodes(method, rating) < kAnyLength) ++rating;
  return rating;
}

}  // namespace bitdoku::engine
