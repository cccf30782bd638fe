#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/rules.hpp"

namespace bitdoku::io {

// Part `index` (from 1) of `count` byte ranges of a file.
struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;
};

struct ReadOptions {
  std::string format = "auto";  // --from
  std::string puzzle_field;     // a column name, a column number from 1, or a JSON path
  std::string solution_field;
  std::optional<Shard> shard;

  std::optional<Shape> box;  // --box
  bool latin = false;
  bool diagonals = false;
  std::function<void(Rules&)> add_rules;  // --rules; throws Error if they do not fit the size
  std::string symbols;

  // What a run does not ask for, parsing skips.
  bool reads_stored = false;  // stored solutions and stated clue counts
  bool keeps_fields = false;
  bool reads_answers = false;  // a stored solution is a model's reply, with a grid somewhere in it

  // Told, in the serial stage, of each member of a folder or an archive that is not read.
  std::function<void(const std::string& name, std::string_view reason)> on_skipped_member;
};

}  // namespace bitdoku::io
