// Hands the clues that a record states to their constraints in engine/rules.
#pragma once

#include <string_view>
#include <vector>

#include "core/rules.hpp"
#include "formats/json/document.hpp"
#include "rules/clue_json.hpp"

namespace bitdoku::io::json {

// Of "data.cages", as --keep names a nested member, the last part counts. Null if there is none.
const engine::Constraint* constraint_of(std::string_view key);

[[noreturn]] void refuse_constraint(std::string_view name);

// Each method throws Error with the cause of a fault.
class StatedClues {
 public:
  void add(std::string_view key, Element value);

  // "anti-knight" or ["anti-knight", "killer"]: each as if it were a member that is true.
  void add_names(Element names);

  void read_into(Rules& rules);

 private:
  struct Stated {
    const engine::Constraint* constraint;
    engine::Json value;
  };

  void read_into(Rules& rules, int first_index) const;

  std::vector<Stated> stated_;
};

}  // namespace bitdoku::io::json
