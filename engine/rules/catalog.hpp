// Every constraint, and what is done with all of them alike.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/constraint.hpp"

namespace bitdoku::engine {

//                                     Clue::cells                     Clue::values
extern const Constraint kCage;      // any                             the sum, or none
extern const Constraint kSandwich;  // a row or column, ascending      the sum

std::span<const Constraint* const> all_constraints();

// By its key or an alias, whatever the case and punctuation. Null if there is none.
const Constraint* constraint_named(std::string_view key);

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
