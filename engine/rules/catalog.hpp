// Every constraint, and what is done with all of them alike.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/constraint.hpp"

namespace bitdoku::engine {

// Beside each, the cells of its clues; then their values.
extern const Constraint kRegion;          // a jigsaw region, ascending
extern const Constraint kExtraRegion;     // any
extern const Constraint kWindoku;         // none
extern const Constraint kDisjointGroups;  // none
extern const Constraint kAntiKnight;      // none
extern const Constraint kAntiKing;        // none
extern const Constraint kNonConsecutive;  // none
extern const Constraint kCage;            // any; the sum, or none
extern const Constraint kSandwich;        // a row or column, ascending; the sum
extern const Constraint kThermometer;     // from the bulb
extern const Constraint kArrow;           // the bulb, then the line; the bulb's length
extern const Constraint kWhiteDot;        // two; the difference
extern const Constraint kBlackDot;        // two; the ratio
extern const Constraint kXv;              // two; 10 or 5
extern const Constraint kNegative;        // none; 0 white dots, 1 black dots, 2 XV
extern const Constraint kGreaterThan;     // the greater, the smaller
extern const Constraint kOdd;             // all that are marked
extern const Constraint kEven;            // the same
extern const Constraint kMinimum;         // the same
extern const Constraint kMaximum;         // the same
extern const Constraint kQuadruple;       // four; the digits
extern const Constraint kLittleKiller;    // the diagonal; the sum
extern const Constraint kBetweenLine;     // the line
extern const Constraint kWhisper;         // the line; the least difference
extern const Constraint kRenban;          // the line
extern const Constraint kPalindrome;      // the line
extern const Constraint kClone;           // the cells, then their copy
extern const Constraint kRegionSumLine;   // the line
extern const Constraint kXSum;            // a line, from the clue; the sum
extern const Constraint kSkyscraper;      // a line, from the clue; how many are seen

std::span<const Constraint* const> all_constraints();

// By its key or an alias, whatever the case and punctuation. Null if there is none.
const Constraint* constraint_named(std::string_view key);

// Whether it is only on or off, like anti-knight.
bool is_flag(const Constraint& constraint);

std::vector<Clue> clues_of(const Constraint& constraint, const Rules& rules);

// The clues, with each that has parts replaced by them.
std::vector<Clue> expanded_clues(const Rules& rules);

// For an expanded clue, by its check alone: false if the grid breaks it or, as far as is plain to
// see, is bound to. Repeated digits are the caller's to find.
bool may_hold(const Clue& clue, int side, std::span<const std::uint8_t> grid);

// "the cage at r1c1", and "the cage at r1c1 adds up to 3, not 8" where may_hold() is false.
std::string name_of(const Clue& clue, int side);
std::string describe_fault(const Clue& clue, int side, std::span<const std::uint8_t> grid);

// An object that states all of the rules, and reads back as a record's member "rules".
std::string rules_as_json(const Rules& rules);

}  // namespace bitdoku::engine
