// Anti-knight and anti-king: two cells that are one such move apart hold different digits.
#include "rules/catalog.hpp"
#include "rules/geometry.hpp"
#include "rules/json_forms.hpp"

namespace bitdoku::engine {
namespace {
namespace chess {

// A king's other moves stay within a row or column.
void expand(const Clue& flag, const Rules& rules, std::vector<Clue>& parts) {
  const int side = rules.shape.side;
  const auto pairs = flag.constraint == &kAntiKnight
                         ? pairs_apart(side, {{1, -2}, {1, 2}, {2, -1}, {2, 1}})
                         : pairs_apart(side, {{1, -1}, {1, 1}});
  for (const auto& [first, second] : pairs) parts.push_back({flag.constraint, {first, second}});
}

std::string name(const Clue& pair, int /*side*/) { return std::string(pair.constraint->noun); }

}  // namespace chess
}  // namespace

const Constraint kAntiKnight = {.key = "anti_knight",
                                .noun = "cells a knight's move apart",
                                .title = "the anti-knight rule",
                                .read = read_flag,
                                .write = write_flag,
                                .expand = chess::expand,
                                .is_distinct = true,
                                .name = chess::name};

const Constraint kAntiKing = {.key = "anti_king",
                              .noun = "cells a king's move apart",
                              .title = "the anti-king rule",
                              .read = read_flag,
                              .write = write_flag,
                              .expand = chess::expand,
                              .is_distinct = true,
                              .name = chess::name};

}  // namespace bitdoku::engine
