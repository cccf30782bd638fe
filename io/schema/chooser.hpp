// Which of a record's fields is the puzzle, its stored solution and its clue count. Every format
// that has fields asks here, so the same table gives the same records however it is saved.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cells/read_options.hpp"
#include "cells/respelling.hpp"

namespace bitdoku::io {

// Which of the grids in a field's prose counts.
Wanted wanted_under(std::string_view name);

// What one field holds in an input's first records.
struct FieldSample {
  std::string name;    // which may suggest a role
  std::string label;   // as a message shows it
  std::string parent;  // in a nested record; only fields with the same one are rivals
  bool may_be_puzzle = true;

  std::vector<std::string> grids;  // by record; empty where it has none
  int sound = 0;
  int with_blanks = 0;
  int in_prose = 0;
  int jigsaw_maps = 0;
  int damaged = 0;
  int damaged_without_blanks = 0;
  int others = 0;       // values that are neither empty nor like a grid
  int long_others = 0;  // that have room for one

  // `side` is that of the input's puzzles.
  void add(std::size_t record, std::string_view text, int side, const ReadOptions& options);

  // One stray grid among other values does not make it one.
  bool holds_grids() const { return sound > 0 && sound + damaged >= others; }
  bool holds_puzzles() const { return holds_grids() && with_blanks * 2 >= sound; }
};

// Whether the rows of a table are to be asked for their rules in a column of this name.
bool may_state_rules(std::string_view name, const ReadOptions& options);

// Indices of fields.
struct Roles {
  std::optional<std::size_t> puzzle;
  std::optional<std::size_t> solution;
  std::optional<std::size_t> clues;
  std::optional<std::size_t> regions;  // maps of a jigsaw, under a name that does not say so
};

enum class OnTie : bool { kRefuse, kTakeFirst };

// Fills the roles that are not `stated`, by name and by content. Throws Error if no field is the
// puzzle, or if two are as likely for a role that the run reads.
Roles choose_roles(std::span<const FieldSample> fields, Roles stated, const ReadOptions& options,
                   OnTie on_tie = OnTie::kRefuse);

// The same for a table, from its header and first rows. The options may name or number columns.
// A `side` of 0 is detected from the rows.
Roles choose_columns(const std::vector<std::string>& names,
                     const std::vector<std::vector<std::string>>& rows, const ReadOptions& options,
                     int side = 0);

}  // namespace bitdoku::io
