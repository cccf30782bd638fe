// The one place where cells, however a format holds them, become records.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "cells/byte_vectors.hpp"
#include "cells/cell_text.hpp"
#include "cells/lines.hpp"
#include "cells/read_options.hpp"
#include "cells/spelling.hpp"
#include "core/records.hpp"
#include "schema/field_names.hpp"
#include "schema/stated_rules.hpp"

namespace bitdoku::io {

// Appends records to a batch, positions included: a reader whose cut() filled Records::positions
// takes them out first. Each add...() starts a record; the other calls describe the latest.
// What the options do not ask for is dropped, and a cell or text that is wrong makes the record, or
// its stored solution, malformed, with the cause.
class RecordBuilder {
 public:
  RecordBuilder(Records& batch, const Spelling& spelling, const ReadOptions& options);

  void add(Position position, std::string_view text, int shown_side = 0);
  void add(Position position, std::span<const int> digits);             // 0 is a blank
  void add(Position position, const CellWords& cells);                  // as many as the grid has
  void add(Position position, Puzzle puzzle);                           // with rules of its own
  bool add_if_plain_numbers(Position position, std::string_view text);  // as read_plain_numbers()
  void add_malformed(Position position, std::string cause);

  // If the latest record is malformed, but the text is a puzzle in prose, of another size or in
  // another spelling, reads it as that. add() does this for a text. `shown_side` is what the
  // format's own structure says.
  void reconsider(std::string_view text, int shown_side = 0);

  // Whether the latest record is either a small puzzle or a piece of a larger one. A size that it
  // states settles that, as set_stored() does with the size of its solution.
  bool is_in_doubt() const { return in_doubt_.records == batch_.size(); }
  void settle_doubt(int shown_side);

  // Whether the latest record is a puzzle under the input's own rules.
  bool is_spelled_as_usual() const;

  // Comes after set_stored().
  void apply(const StatedRules& stated);

  void set_stored(std::string_view text);  // empty: missing
  void set_stored(std::span<const int> digits);
  void set_stored_malformed(std::string cause);
  void set_stated_clues(std::string_view number);

  // The views must last as long as the batch; keep() makes a copy that does.
  void add_field(const Field& field);
  std::string_view keep(std::string_view text);

  // The fast path, for lines with a puzzle in digits and no fields to keep. Adds a record for each
  // line from the cursor on, until `read(begin, line)` returns null instead of where the line
  // stops.
  struct PlainLine {
    Grid& puzzle;
    Grid& stored;  // is a solution if `has_stored`
    std::int32_t& clues;
  };
  template <class Read>
  void add_plain_lines(LineCursor& cursor, bool has_stored, Read read);
  bool takes_plain_lines() const { return is_in_digits_ && !options_.keeps_fields; }
  // Enough for a `read` that adds the fields itself.
  bool is_classic() const { return is_classic_; }

  // Runs `loop(decode)`, where `decode(text, grid)` reads the grid of a plain line.
  void with_decoder(auto loop) const {
    is_classic_ ? with_classic_decoder(loop) : loop(SmallGridDecoder{alphabet_.side()});
  }

 private:
  static constexpr std::size_t kPlainRun = 256;

  // Appends a record whose puzzle is yet to be filled in.
  Grid& start(Position position, RecordKind kind);
  void resize(std::size_t records);

  Position take_back();  // removes the latest record

  std::uint32_t latest() const { return static_cast<std::uint32_t>(batch_.size() - 1); }
  Alphabet latest_alphabet() const;

  // Each fills `cells_`, or returns why it cannot.
  std::string read_text(std::string_view text, const Alphabet& alphabet);
  std::string read_words(const CellWords& words, const Alphabet& alphabet);
  std::string read_digits(std::span<const int> digits, const Alphabet& alphabet);

  std::string read_solution(std::string_view text);

  void add_any_text(Position position, std::string_view text, int shown_side);
  void reread_in_own_spelling(std::string_view text, int side, int shown_side);
  void add_prose(Position position, std::string_view text);
  void apply_prose(std::string_view text);
  void add_cells(Position position, std::string cause);
  void add_pencilmarks(Position position, std::string_view text);
  void add_general_record(std::uint32_t record, std::span<const std::uint8_t> givens);
  void move_to_general(std::size_t first);
  void add_general(Position position, Puzzle puzzle, Notation notation);
  void store_cells(std::string cause);

  Records& batch_;
  const Spelling& spelling_;
  const ReadOptions& options_;
  Alphabet alphabet_;
  bool is_classic_;
  bool is_in_digits_;  // a character for each cell, at most 9x9
  Cells cells_;
  CellWords words_;
  bool expects_prose_ = false;  // as an earlier record was

  struct Doubt {
    std::size_t records = 0;
    int side = 0;
    std::string text;
    StatedRules rules;
  } in_doubt_;
};

inline void RecordBuilder::add(Position position, std::string_view text, int shown_side) {
  if (is_classic_ && text.size() == kCells) {
    if (decode_classic(text, start(position, RecordKind::kClassic))) return;
    take_back();
  }
  add_any_text(position, text, shown_side);
}

inline Grid& RecordBuilder::start(Position position, RecordKind kind) {
  if (options_.reads_stored) {
    batch_.stored.push_back({});
    batch_.stored_kinds.push_back(StoredKind::kMissing);
    batch_.stated_clues.push_back(Records::kNoStatedClues);
  }
  if (options_.keeps_fields) batch_.field_ends.push_back(batch_.fields.size());
  batch_.kinds.push_back(kind);
  batch_.positions.push_back(position);
  return batch_.puzzles.emplace_back();
}

// Room is made for many records at once, which keeps the loop's state in registers.
template <class Read>
void RecordBuilder::add_plain_lines(LineCursor& cursor, bool has_stored, Read read) {
  const bool reads_stored = options_.reads_stored;
  const std::size_t before = batch_.size();
  Grid unread_grid;
  std::int32_t unread_clues = 0;
  for (std::size_t count = kPlainRun; count == kPlainRun;) {
    const std::size_t first = batch_.size();
    resize(first + kPlainRun);
    Grid* const puzzles = &batch_.puzzles[first];
    Position* const positions = &batch_.positions[first];
    Grid* const stored = reads_stored ? &batch_.stored[first] : &unread_grid;
    std::int32_t* const clues = reads_stored ? &batch_.stated_clues[first] : &unread_clues;
    LineCursor here = cursor;
    for (count = 0; count < kPlainRun && !here.at_end(); ++count) {
      const std::size_t slot = reads_stored ? count : 0;
      clues[slot] = Records::kNoStatedClues;
      const char* stop = read(here.at(), PlainLine{puzzles[count], stored[slot], clues[slot]});
      if (stop == nullptr) break;
      positions[count] = here.pass(stop);
    }
    cursor = here;
    resize(first + count);
    std::fill_n(batch_.kinds.begin() + first, count, RecordKind::kClassic);
    if (!reads_stored) continue;
    if (!has_stored) std::fill_n(stored, count, Grid{});
    std::fill_n(batch_.stored_kinds.begin() + first, count,
                has_stored ? StoredKind::kGrid : StoredKind::kMissing);
  }
  if (!is_classic_) move_to_general(before);
}

// The count in a field; Records::kNoStatedClues if there is none.
std::int32_t clue_count_of(std::string_view number);

}  // namespace bitdoku::io
