// Which size and which symbols an input's puzzles have.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "cells/cell_text.hpp"
#include "cells/read_options.hpp"
#include "core/notation.hpp"
#include "core/rules.hpp"

namespace bitdoku::io {

inline constexpr int kPencilmarkLength = kCells * kSide;

// What an input's puzzles look like, by its first ones and the options.
struct Spelling {
  Rules rules;
  Notation notation;
  bool is_pencilmarks = false;
  bool is_jsudoku = false;
  char blank = 0;                 // such as x, where it is the only kind
  std::uint64_t other_sides = 0;  // bit n - 1: the input has n x n puzzles too
  bool is_fixed = false;          // no record may have a spelling of its own

  int side() const { return rules.shape.side; }
  Alphabet alphabet() const { return {notation, side(), blank}; }
  bool mixes_in(int other) const { return (other_sides >> (other - 1) & 1) != 0; }

  // Whether its records go into Records::puzzles.
  bool is_classic() const {
    return rules.is_classic() && !is_pencilmarks && notation.symbols == Notation{}.symbols;
  }
};

// A text that is a puzzle, taken on its own.
struct GridFacts {
  int side = kSide;
  bool is_full = false;  // as a solution is
};

std::optional<GridFacts> identify_grid(std::string_view text, const ReadOptions& options);

// Whether the text is a puzzle of some size, in any spelling: packed, spaced, or drawn in rows.
inline bool looks_like_puzzle(std::string_view text, const ReadOptions& options) {
  return identify_grid(text, options).has_value();
}

// Evidence between two readings of the same cells: a real grid rarely repeats a given. Whether the
// text is so many rows of `side` cells, with no given twice in a row or a column.
bool is_without_repeats(std::string_view text, int rows, int side);

// The share of a puzzle's givens that the grid has too, however either is spelled.
double share_of_givens_kept(std::string_view puzzle, std::string_view grid);
inline constexpr double kMostGivens = 0.9;  // a solution may be wrong, and still be that puzzle's

// The spelling that most of these samples share, each of which looks_like_puzzle() or is a stored
// solution. Without any, it is what the options say. Throws Error, with the remedy, where the size
// or the alphabet is ambiguous.
Spelling detect_spelling(std::span<const std::string_view> samples, const ReadOptions& options);

// Its side alone, where some samples may be no puzzles.
int detect_side(std::span<const std::string_view> samples, const ReadOptions& options);

// The spelling of this side under the options, in digits or numbers unless they state symbols.
Spelling plain_spelling(int side, const ReadOptions& options);

// Whether grids of this side can be read under the options.
bool allows_side(std::size_t side, const ReadOptions& options);

// Digits up to 9x9, and decimal numbers beyond.
Notation plain_notation(int side);

// Throws Error if --symbols is not an alphabet, or does not fit --box.
void check_symbols(const ReadOptions& options);

}  // namespace bitdoku::io
