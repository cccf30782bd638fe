// The one place where cells, however a format holds them, become records.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/batch.hpp"
#include "formats/read_options.hpp"

namespace bitdoku {

// What an input's puzzles look like. It is fixed once, from the first puzzle and the options, so a
// damaged record is never taken for a puzzle of another size.
struct Spelling {
  Rules rules;
  Notation notation;
  bool is_pencilmarks = false;
};

// Whether the text is a puzzle of some size, in any spelling: packed, spaced, or drawn in rows.
bool looks_like_puzzle(std::string_view text, const ReadOptions& options);

// The spelling that these samples share, each of which looks_like_puzzle() or is a stored solution.
// Throws Error, with the remedy, where the size or the alphabet is ambiguous.
Spelling detect_spelling(std::span<const std::string_view> samples, const ReadOptions& options);

// What a column's or a key's name suggests, in any letter case.
enum class FieldRole { kOther, kPuzzle, kSolution, kPuzzleOrClueCount, kClueCount };
FieldRole role_of(std::string_view field_name);

// Appends records to a batch. Each add...() starts a record; the other calls describe the latest.
// What the options do not ask for is dropped, and a cell or text that is wrong makes the record, or
// its stored solution, malformed, with the cause.
class RecordBuilder {
 public:
  RecordBuilder(Batch& batch, const Spelling& spelling, const ReadOptions& options);

  void add(Position position, std::string_view text);
  void add(Position position, std::span<const int> digits);  // 0 is a blank
  void add(Position position, Puzzle puzzle);                // with rules of its own
  void add_malformed(Position position, std::string cause);

  void set_stored(std::string_view text);  // empty: missing
  void set_stored(std::span<const int> digits);
  void set_stored_malformed(std::string cause);
  void set_stated_clues(std::string_view number);

  // The views must last as long as the batch; keep() makes a copy that does.
  void add_field(const Field& field);
  std::string_view keep(std::string_view text);

 private:
  Batch& batch_;
  const Spelling& spelling_;
  const ReadOptions& options_;
};

}  // namespace bitdoku
