// The techniques of the scale that need no chains. Each appends the steps that it finds.
#pragma once

#include "rating/step.hpp"

namespace bitdoku::engine {

// ---- placements.cpp ----

void find_full_houses(const Pencilmarks& sheet, ErSteps& found);
void find_singles_in_boxes(const Pencilmarks& sheet, ErSteps& found);
void find_singles_in_lines(const Pencilmarks& sheet, ErSteps& found);
void find_naked_singles(const Pencilmarks& sheet, ErSteps& found);

// A direct step places the hidden single that a pattern would leave, and removes nothing.
void find_direct_locking(const Pencilmarks& sheet, ErSteps& found);
void find_direct_subsets(const Pencilmarks& sheet, int size, ErSteps& found);

inline bool is_pointing(const Pattern& locked) { return locked.units >= 1U << kFirstBox; }

// ---- unique_loops.cpp and bug.cpp ---- These hold only if the puzzle has one solution, and one
// step can spoil the next, so each appends one at most.

void find_unique_loop(const Pencilmarks& sheet, ErSteps& found);
void find_bug(const Pencilmarks& sheet, ErSteps& found);

// ---- aligned_exclusion.cpp ----

void find_aligned_pair(const Pencilmarks& sheet, ErSteps& found);
void find_aligned_triples(const Pencilmarks& sheet, ErSteps& found);

}  // namespace bitdoku::engine
