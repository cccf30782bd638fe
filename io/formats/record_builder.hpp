// The one place where cells, however a format holds them, become records.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/batch.hpp"
#include "formats/cell_text.hpp"
#include "formats/field_role.hpp"
#include "formats/read_options.hpp"
#include "formats/spelling.hpp"

namespace bitdoku {

// Appends records to a batch, positions included: a reader whose cut() filled Batch::positions
// takes them out first. Each add...() starts a record; the other calls describe the latest.
// What the options do not ask for is dropped, and a cell or text that is wrong makes the record, or
// its stored solution, malformed, with the cause.
class RecordBuilder {
 public:
  RecordBuilder(Batch& batch, const Spelling& spelling, const ReadOptions& options);

  void add(Position position, std::string_view text);
  void add(Position position, std::span<const int> digits);  // 0 is a blank
  void add(Position position, const CellWords& cells);       // as many as the grid has
  void add(Position position, Puzzle puzzle);                // with rules of its own
  void add_malformed(Position position, std::string cause);

  void set_stored(std::string_view text);  // empty: missing
  void set_stored(std::span<const int> digits);
  void set_stored_malformed(std::string cause);
  void set_stated_clues(std::string_view number);

  // The views must last as long as the batch; keep() makes a copy that does.
  void add_field(const Field& field);
  std::string_view keep(std::string_view text);

  // The fast path, where the spelling is_classic(). A reader decodes straight into the next
  // record's grids, and then either adds that record or goes on as if it had not.
  bool is_classic() const { return is_classic_; }
  Grid& next_puzzle() { return next_of(batch_.puzzles); }
  Grid& next_stored() { return next_of(batch_.stored); }  // only if the run reads them
  void add_next(Position position, StoredKind stored = StoredKind::kMissing) {
    start(position, RecordKind::kClassic, stored);
  }
  // Ends the use of next_puzzle() and next_stored().
  void drop_next();

 private:
  Grid& next_of(RawVector<Grid>& grids) const {
    if (grids.size() == batch_.size()) grids.emplace_back();
    return grids.back();
  }

  void start(Position position, RecordKind kind, StoredKind stored = StoredKind::kMissing) {
    if (options_.reads_stored) {
      Grid& grid = next_stored();
      if (stored == StoredKind::kMissing) grid = {};
      batch_.stored_kinds.push_back(stored);
      batch_.stated_clues.push_back(Batch::kNoStatedClues);
    }
    if (options_.keeps_fields) batch_.field_ends.push_back(batch_.fields.size());
    batch_.kinds.push_back(kind);
    batch_.positions.push_back(position);
  }

  std::uint32_t latest() const { return static_cast<std::uint32_t>(batch_.size() - 1); }
  Alphabet latest_alphabet() const;

  // Each fills `cells_`, or returns why it cannot.
  std::string read_text(std::string_view text, const Alphabet& alphabet);
  std::string read_words(const CellWords& words, const Alphabet& alphabet);
  std::string read_digits(std::span<const int> digits, const Alphabet& alphabet);

  void add_cells(Position position, std::string cause);
  void add_pencilmarks(Position position, std::string_view text);
  void add_side(Position position, Puzzle puzzle, Notation notation);
  void store_cells(std::string cause);

  Batch& batch_;
  const Spelling& spelling_;
  const ReadOptions& options_;
  Alphabet alphabet_;
  bool is_classic_;
  Cells cells_;
  CellWords words_;
};

}  // namespace bitdoku
