// What a record says about its rules in passing: a tag such as "variant", a flag, the size of its
// boxes, or prose. Each is applied, or else named, so that no variant is judged as a classic
// puzzle.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/rules.hpp"

namespace bitdoku::io {

class StatedRules {
 public:
  // Whether a field of this name can state any.
  static bool watches(std::string_view name);

  // `value` is a text without its quotes, or JSON.
  void note(std::string_view name, std::string_view value);

  // A title, or the words around a grid. `place` begins the message.
  void note_prose(std::string_view place, std::string_view text);

  // Rules that a format has the means to read. `add` throws Error if they are faulty.
  void note_written(std::function<void(Rules&)> add) { written_.push_back(std::move(add)); }

  bool is_empty() const;

  // Adds what it can to the rules, and returns why they are still not the record's, if so.
  std::string apply_to(Rules& rules) const;

 private:
  // Words that only clues or diagonals, stated elsewhere in the record, can bear out.
  struct Mention {
    enum Of : std::uint8_t { kClues, kAnything, kNothing } of;
    std::string cause;
    const engine::Constraint* constraint = nullptr;
  };

  void note_tag(std::string_view name, std::string_view tag, bool is_strict);
  void note_rule_field(std::string_view name, std::string_view value);

  bool main_diagonal_ = false;
  bool anti_diagonal_ = false;
  bool is_latin_ = false;
  int box_rows_ = 0;
  int box_columns_ = 0;
  std::vector<const engine::Constraint*> flags_;
  std::vector<Mention> mentions_;
  std::vector<std::function<void(Rules&)>> written_;
};

}  // namespace bitdoku::io
