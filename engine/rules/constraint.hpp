// What a kind of constraint must supply. Each has one file in constraints/, and is listed in
// catalog.hpp.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/rules.hpp"

namespace bitdoku::engine {

class ClueReader;
struct Json;
struct Model;

// A clue, with the digits that a grid has in its cells.
struct FilledClue {
  const Clue& clue;
  std::span<const int> digits;  // digits[i] is in clue.cells[i]; 0 is a blank
  int side;

  int value() const { return clue.values.front(); }
};

// How a picture shows a clue. Its label is its values, unless the constraint says otherwise.
enum class Look : std::uint8_t {
  kCaption,   // only named, beside the grid
  kRegion,    // a thick border
  kCage,      // a dashed border, with the label in its corner
  kShade,     // coloured cells
  kDiscs,     // a disc in each cell
  kSquares,   // a square in each cell
  kLine,      // a line through the cells
  kBulbLine,  // with a disc at its start
  kRingLine,  // with a ring at each end
  kArrow,     // a ring around the first values[0] cells, and an arrow through the others
  kBadge,     // the label in a small disc, amid the cells
  kOutside,   // the label one step before the first cell
};

struct Constraint {
  std::string_view key;      // in our JSON
  std::string_view aliases;  // other keys: lower case, letters only, a space between them
  std::string_view noun;     // "cage"
  std::string_view title;    // what an engine that refuses it says: "Killer sums"

  // Its JSON. `write` gives the value for all the clues of this constraint.
  void (*read)(const Json& value, ClueReader& reader) = nullptr;
  std::string (*write)(std::span<const Clue> clues, int side) = nullptr;

  // For a clue that speaks of cells which it does not list, such as all neighbours. Adds one clue
  // for each place where it applies; all that follows sees only those.
  void (*expand)(const Clue& clue, const Rules& rules, std::vector<Clue>& parts) = nullptr;

  // No two of its cells hold one digit. That needs no check and no propagator.
  bool is_distinct = false;
  // A clue without a value asks for no more than that.
  bool is_value_optional = false;

  // The check, which defines the rule and shares nothing with the propagator. `holds` sees no
  // blanks. `may_hold`, if there is one, lets the textbook solver give up before the last blank.
  bool (*holds)(const FilledClue& filled) = nullptr;
  bool (*may_hold)(const FilledClue& filled) = nullptr;

  // How a message says that it is broken: `name`, by default "the cage at r1c1", then `fault` or,
  // without that, the complaint and the cells.
  std::string_view complaint;
  std::string (*name)(const Clue& clue, int side) = nullptr;
  std::string (*fault)(const FilledClue& filled) = nullptr;

  // Adds the clue's sums or propagators.
  void (*post)(const Clue& clue, Model& model) = nullptr;

  Look look = Look::kCaption;
  std::string_view colour = "gray";  // as CSS names it
  std::string (*label)(const Clue& clue, int side) = nullptr;
};

inline bool is_only_distinct(const Clue& clue) {
  const Constraint& constraint = *clue.constraint;
  return constraint.is_distinct &&
         (constraint.post == nullptr || (constraint.is_value_optional && clue.values.empty()));
}

}  // namespace bitdoku::engine
