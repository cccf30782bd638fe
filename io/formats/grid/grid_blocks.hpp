// The serial stage of drawn grids: tells what each grid is, and accounts for the text between them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/grid/grid_cutter.hpp"

namespace bitdoku::io {

// A stretch of lines. A record is a kPuzzle with the kSolution and kRules that follow it.
enum class Block : std::uint8_t {
  kPuzzle,      // or lines that may have been one
  kSolution,    // under a heading such as "Answer"
  kRules,       // lines that name cells, or a map of regions
  kLooseRules,  // with no puzzle to go with
  kUnread,      // a player's progress, or a solution that the run has no use for
};

// Position::line is free until parsing, and holds the kind.
inline Block kind_of(const Position& block) { return static_cast<Block>(block.line); }

class GridBlocks {
 public:
  GridBlocks(const GridLines& lines, const GridLayout& layout) : lines_(lines), layout_(layout) {}

  // As Reader::cut(), for whole lines that begin at `body`.
  std::size_t cut(std::string_view text, std::size_t body, bool at_end,
                  RawVector<Position>& blocks);

 private:
  void add(Block kind, std::size_t begin, std::size_t end);
  std::string_view add_gap(std::size_t begin, std::size_t end);
  void add_grid(Position grid, std::string_view title);
  std::optional<std::size_t> realigned_end(Position grid, bool at_end) const;

  const GridLines& lines_;
  const GridLayout& layout_;

  std::string_view text_;
  std::vector<Position> held_;
  std::size_t resume_ = 0;  // the end of the last block
  bool has_blocks_ = false;
  bool lacks_solution_ = false;  // the last puzzle does
  std::string number_;           // in that puzzle's title
};

}  // namespace bitdoku::io
