// The searches for chains. Each appends the steps that meet its Wish, and perhaps some that do not.
//
// A search is given the claims that are in doubt, and tries to refute those. On the puzzle's own
// sheet they are the ones that the solution shows to be false, as no other can be refuted.
#pragma once

#include <span>
#include <vector>

#include "rating/links.hpp"
#include "rating/step.hpp"

namespace bitdoku::engine {

using Doubts = std::span<const Claim>;

// ---- simple_chains.cpp ---- The doubts must all be "on".

// Every mark that, if on, would be off.
void find_refuting_chains(const Pencilmarks& sheet, Doubts doubts, Leads& found);

// The easiest of those, which may be of one digit, and of cycles.
void find_chains_and_cycles(const Pencilmarks& sheet, const Grid& solution, Doubts doubts,
                            Wish wish, ErSteps& found);

// ---- cycles.cpp ----

// Whatever a cycle removes has a refuting chain as well, with the same kinds of link and at most
// two nodes longer. So cycles are looked for only beside the marks that are `refuted`.
void find_cycles(const Pencilmarks& sheet, const Grid& solution, Method method,
                 const Leads& refuted, Wish& wish, ErSteps& found);

// ---- forcing_chains.cpp ----

// Static chains from every option of a choice to one claim. The sheet must have no refuting chain.
void find_forcing_chains(const Pencilmarks& sheet, Doubts doubts, Wish wish, Leads& found);

// ---- nishio.cpp ---- See dynamic_chains.hpp for the rest.

// Dynamic chains of one digit that end in a contradiction.
void find_nishio(const Pencilmarks& sheet, Doubts doubts, Wish wish, Leads& found);

// ---- proof.cpp ---- `sheet` is the one on which the lead was found.

std::vector<Chain> chains_behind(const Pencilmarks& sheet, const Lead& lead);

// The choices that those chains rely on to have no more options than they have; some twice.
std::vector<std::uint16_t> choices_behind(const Pencilmarks& sheet, const Lead& lead);

}  // namespace bitdoku::engine
