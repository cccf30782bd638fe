// The slow paths of RecordBuilder: records that are not spelled, or not ruled, like their input.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cells/respelling.hpp"
#include "core/error.hpp"
#include "records/record_builder.hpp"
#include "schema/stated_rules.hpp"

namespace bitdoku::io {

void RecordBuilder::reconsider(std::string_view text, int shown_side) {
  if (batch_.kinds.back() != RecordKind::kMalformed) return;
  if (const std::string plain = respelled(text); !plain.empty()) {
    return add(take_back(), plain, shown_side);
  }
  if (const std::optional<GridFacts> facts = identify_grid(text, options_)) {
    return reread_in_own_spelling(text, facts->side, shown_side);
  }
  if (!is_prose(text)) return;
  if (find_grid(text, alphabet_, Wanted::kPuzzle, cells_)) return add_prose(take_back(), text);
  if (const std::string grid = grid_in_prose(text, Wanted::kPuzzle, options_); !grid.empty()) {
    add(take_back(), grid, shown_side);
    apply_prose(text);
  }
}

// A 9x9 line that was cut short can be a sound small puzzle. So a smaller size must be borne out:
// by rows, by what the record says or stores, or by other puzzles at the start of the input.
void RecordBuilder::reread_in_own_spelling(std::string_view text, int side, int shown_side) {
  const bool is_other_size = side != alphabet_.side();
  if (spelling_.is_fixed || (is_other_size && !spelling_.rules.clues.empty())) return;
  const bool is_borne_out =
      !is_other_size || side == shown_side || spelling_.mixes_in(side) ||
      std::ssize(rows_of(text, side)) == side ||
      (side > std::max(alphabet_.side(), kSide - 1) && is_without_repeats(text, side, side));
  if (!is_borne_out) {
    batch_.causes.back().text +=
        fmt::format("; if it is a whole {0}x{0} grid, write it in rows or with its solution", side);
    in_doubt_ = {batch_.size(), side, std::string(text)};
    return;
  }
  try {
    Spelling own = detect_spelling({&text, 1}, options_);
    if (!is_other_size && !own.is_pencilmarks && own.blank == spelling_.blank) return;
    if (!is_other_size) own.rules = spelling_.rules;
    own.rules.main_diagonal = spelling_.rules.main_diagonal;
    own.rules.anti_diagonal = spelling_.rules.anti_diagonal;
    own.is_fixed = true;
    RecordBuilder(batch_, own, options_).add(take_back(), text);
  } catch (const Error& ambiguity) {
    if (is_other_size) batch_.causes.back().text = ambiguity.what();
  }
}

void RecordBuilder::settle_doubt(int shown_side) {
  if (!is_in_doubt() || shown_side != in_doubt_.side) return;
  const Doubt doubt = std::exchange(in_doubt_, {});
  reconsider(doubt.text, shown_side);
  apply(doubt.rules);
}

void RecordBuilder::add_prose(Position position, std::string_view text) {
  add_cells(position, "");
  apply_prose(text);
  expects_prose_ = true;
}

void RecordBuilder::apply_prose(std::string_view text) {
  StatedRules stated;
  stated.note_prose("the text around the grid", text);
  if (is_in_doubt()) in_doubt_.rules = stated;
  apply(stated);
}

std::string RecordBuilder::read_solution(std::string_view text) {
  const Alphabet alphabet = latest_alphabet();
  const auto finds_it = [&] { return is_prose(text) && find_last_grid(text, alphabet, cells_); };
  if (expects_prose_ && finds_it()) return "";
  std::string cause = read_text(text, alphabet);
  if (cause.empty() || finds_it()) return "";
  const std::string plain = respelled(text);
  return plain.empty() ? cause : read_text(plain, alphabet);
}

bool RecordBuilder::is_spelled_as_usual() const {
  if (batch_.kinds.back() == RecordKind::kClassic) return is_classic_;
  return batch_.kinds.back() == RecordKind::kGeneral &&
         batch_.general.back().puzzle.rules == spelling_.rules;
}

void RecordBuilder::apply(const StatedRules& stated) {
  RecordKind& kind = batch_.kinds.back();
  if (stated.is_empty() || kind == RecordKind::kMalformed) return;
  const Rules before = kind == RecordKind::kGeneral ? batch_.general.back().puzzle.rules : Rules{};
  Rules rules = before;
  std::string cause = stated.apply_to(rules);
  if (cause.empty() && rules == before) return;
  if (!cause.empty()) {
    if (kind == RecordKind::kGeneral) batch_.general.pop_back();
    batch_.causes.push_back({latest(), std::move(cause)});
    kind = RecordKind::kMalformed;
  } else {
    if (kind == RecordKind::kClassic) {
      Cells stored;
      if (options_.reads_stored)
        stored.assign(batch_.stored.back().begin(), batch_.stored.back().end());
      batch_.general.push_back({latest(), Puzzle::classic(batch_.puzzles.back()), {}, stored});
    }
    batch_.general.back().puzzle.rules = std::move(rules);
    kind = RecordKind::kGeneral;
  }
  batch_.puzzles.back() = kPlaceholderGrid;
}

Position RecordBuilder::take_back() {
  const Position position = batch_.positions.back();
  if (batch_.kinds.back() == RecordKind::kMalformed) batch_.causes.pop_back();
  if (options_.keeps_fields) batch_.field_ends.pop_back();
  resize(latest());
  return position;
}

}  // namespace bitdoku::io
