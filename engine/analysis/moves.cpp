#include "analysis/moves.hpp"

#include <algorithm>

#include "analysis/geometry.hpp"

namespace bitdoku::engine {
namespace {

std::optional<Technique> single_for(const Worksheet& sheet, Candidate move) {
  const unsigned digit = only_digit(move.digit);
  if (sheet.marks(move.cell) == digit) return Technique::kNakedSingle;
  for (const int unit : kGeometry.cell_units[move.cell]) {
    if ((sheet.tally(unit).hidden_singles() & digit) != 0) return Technique::kHiddenSingle;
  }
  return std::nullopt;
}

}  // namespace

bool is_legal(const Grid& board, Candidate move) {
  if (move.cell < 0 || move.cell >= kCells || move.digit < 1 || move.digit > kSide) return false;
  return board[move.cell] == 0 &&
         std::ranges::none_of(kGeometry.peer_cells[move.cell],
                              [&](int peer) { return board[peer] == move.digit; });
}

std::optional<Technique> technique_for(const Grid& board, Candidate move) {
  Technique hardest = Technique::kNone;
  for (Worksheet sheet(board); sheet.allows(move);) {
    if (const auto single = single_for(sheet, move)) return std::max(hardest, *single);
    const std::optional<Pattern> pattern = find_elimination(sheet);
    if (!pattern) break;
    hardest = std::max(hardest, pattern->technique);
    pattern->apply(sheet);
  }
  return std::nullopt;
}

}  // namespace bitdoku::engine
