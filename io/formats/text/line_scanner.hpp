// Finds the puzzle on a line that may hold other text too.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "cells/cell_text.hpp"
#include "cells/spelling.hpp"

namespace bitdoku::io {

// A token is a run of letters, digits, blanks and stated symbols. Anything else delimits it.
class Tokenizer {
 public:
  explicit Tokenizer(std::string_view symbols);

  bool is_in_token(char byte) const { return in_token_[static_cast<unsigned char>(byte)]; }

  // Removes the next token, and all before it, from `text`. Empty if there is none.
  std::string_view take(std::string_view& text) const;

 private:
  std::array<bool, 256> in_token_{};
};

// Whether a line is no record: it is empty, or a comment that is not a puzzle in disguise.
bool is_skipped_line(std::string_view line);

// What the lines of one file hold beside their puzzle.
struct LineShape {
  enum Solution { kNone, kAfter, kBefore } solution = kNone;
  int puzzles = 1;  // 2 where a second form of the puzzle follows it
};

struct ScannedLine {
  std::string_view puzzle;  // damaged, perhaps
  std::string_view solution;
  std::string_view regions;  // a jigsaw's map
  std::string fault;         // why the line has no one puzzle
};

class LineScanner {
 public:
  LineScanner(const Spelling& spelling, LineShape shape);

  const Tokenizer& tokenizer() const { return tokenizer_; }
  ScannedLine scan(std::string_view line) const;

 private:
  ScannedLine find_grids(std::string_view line, std::string_view& regions) const;
  bool is_full(std::string_view token) const;
  bool is_grid(std::string_view token) const;
  std::string_view damaged_grid(std::string_view line, std::string_view other_than) const;

  Tokenizer tokenizer_;
  Alphabet alphabet_;
  LineShape shape_;
  bool is_pencilmarks_;
  bool is_classic_;
};

// The text before and after the grids of a line, without the delimiters next to them.
std::array<std::string_view, 2> text_beside(std::string_view line, std::string_view puzzle,
                                            std::string_view solution);

}  // namespace bitdoku::io
