// Puzzles that are more than their cells: each function gives the plain spelling, or an empty text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cells/prose.hpp"
#include "cells/read_options.hpp"

namespace bitdoku::io {

// HoDoKu's "8+76.+3...", in which + marks a digit that the player placed: the length of such a grid
// at the start of the text, or 0.
std::size_t length_of_played_grid(std::string_view text);

// That; rows under a line that states their size ("9 9"); or a grid of candidates, as pencilmarks.
std::string respelled(std::string_view text);

// The rows of a grid that has a number above each column and before each row, as pandas and
// spreadsheets save one; empty for any other. `side` counts the labels.
std::string without_labels(const CellWords& cells, int side);

// Whether the text has words, and so is more than a damaged grid.
bool is_prose(std::string_view text);

// A prompt may show a full grid as an example, but a reply's last grid is its answer.
enum class Wanted : bool { kLast, kPuzzle };
std::optional<GridInText> find_grid(std::string_view prose, const Alphabet& alphabet, Wanted wanted,
                                    Cells& cells);

// The grid in a text with words, of any size that the options allow. It keeps its rows.
std::string grid_in_prose(std::string_view text, Wanted wanted, const ReadOptions& options);

}  // namespace bitdoku::io
