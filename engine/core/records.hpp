// A run of consecutive records of one input, as a source reads and parses them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"
#include "core/grid.hpp"
#include "core/notation.hpp"
#include "core/origin.hpp"
#include "core/recycled_list.hpp"
#include "core/rules.hpp"

namespace bitdoku {

enum class RecordKind : std::uint8_t { kClassic, kGeneral, kMalformed };

struct Position {
  std::uint32_t line;   // line breaks in Records::text before the record
  std::uint32_t begin;  // the record's raw bytes in Records::text, with its line end if it has one
  std::uint32_t end;
};

// Pencilmarks, another size, other symbols or a variant: anything but a plain 9x9 grid.
struct GeneralRecord {
  std::uint32_t record = 0;
  Puzzle puzzle;
  Notation notation;
  Cells stored;    // its stored solution, where Records::stored_kinds says kGrid
  Cells solution;  // set by the job
};

struct Remark {
  std::uint32_t record = 0;
  std::string text;
};

enum class StoredKind : std::uint8_t { kMissing, kGrid, kMalformed };

// One of a record's other fields. The views point into Records::text, Records::field_text or the
// Origin.
struct Field {
  std::string_view name;
  std::string_view value;  // unquoted; bytes that are not UTF-8 are Windows-1252
  bool is_json;            // the value is JSON text: a number, literal, array or object
};

// The harmless kinds of text that are no part of a record. Anything else is a malformed record.
enum class Skip : std::uint8_t { kBlank, kComment, kRuler, kTitle, kHeader, kEmptyRow, kMetadata };
inline constexpr std::array<std::string_view, 7> kSkipNames = {
    "blank", "comment", "ruler", "title", "header", "empty_row", "metadata"};

// How many lines, or members of JSON, of each kind.
struct SkipCounts {
  std::array<std::uint64_t, kSkipNames.size()> by_kind{};

  void add(Skip kind) { ++by_kind[static_cast<std::size_t>(kind)]; }
  SkipCounts& operator+=(const SkipCounts& other);
  friend bool operator==(const SkipCounts&, const SkipCounts&) = default;
};

struct Records;

// The way to check a batch whose ends the read stage has only guessed.
class GuessedCut {
 public:
  virtual ~GuessedCut() = default;

  // Parallel, and optional: it does most of settle()'s work ahead.
  virtual void try_cut(Records& batch) const = 0;

  // Serial. Leaves whole records in the text, and clears `guessed_cut`.
  virtual void settle(Records& batch) = 0;
};

// What the serial read stage hands on.
struct InputText {
  std::shared_ptr<const Origin> origin;
  Bytes text;                         // whole records, and whatever lies between them
  bool ends_input = false;            // every input's last batch, which may be empty
  std::uint64_t bytes_in = 0;         // of the file itself, for the progress bar
  std::uint64_t text_offset = 0;      // of `text` in its input, once decoded
  std::size_t unread_bytes = 0;       // of `text`, that read left for parse to fetch
  GuessedCut* guessed_cut = nullptr;  // the origin's, while `text` may start or end within a record
};

// That text, parsed. A new member must also be saved in operations/corpus/held_batches.cpp.
struct Records : InputText {
  static constexpr std::int32_t kNoStatedClues = -1;

  // For each record.
  RawVector<Grid> puzzles;  // kPlaceholderGrid where the record is not kClassic
  RawVector<RecordKind> kinds;
  RawVector<Position> positions;

  std::uint64_t line_breaks = 0;        // in `text`
  RecycledList<GeneralRecord> general;  // ascending by record, like every sparse list here
  std::vector<Remark> causes;           // why a record is kMalformed
  SkipCounts skipped;

  // Stored solutions and stated clue counts: for each record if the run reads them, else empty.
  RawVector<StoredKind> stored_kinds;
  RawVector<Grid> stored;  // may hold blanks
  std::vector<Remark> stored_causes;
  RawVector<std::int32_t> stated_clues;

  // Other fields, if the run keeps them. Record i has those from field_ends[i - 1] to
  // field_ends[i].
  RawVector<Field> fields;
  RawVector<std::uint32_t> field_ends;
  std::vector<std::unique_ptr<std::string>> field_text;  // values that had to be unescaped

  std::size_t size() const { return kinds.size(); }

  std::string_view raw(std::size_t record) const {
    const Position& at = positions[record];
    return text.view().substr(at.begin, at.end - at.begin);
  }
  std::span<const Field> fields_of(std::size_t record) const;
  std::size_t field_bytes(std::size_t record) const;  // what --keep adds to each of its rows

  // Of a kGeneral record. Most batches that have one have nothing else.
  const GeneralRecord& general_record(std::size_t record) const {
    return general.size() == size() ? general[record] : find_general_record(record);
  }
  const GeneralRecord& find_general_record(std::size_t record) const;

  // Forgets the records and keeps the memory.
  void clear();
};

// Its givens clash, so a solver dismisses it at once and the dense array needs no gaps.
inline constexpr Grid kPlaceholderGrid = {1, 1};

// The remark on `record` in an ascending list; empty if there is none.
std::string_view remark_on(const std::vector<Remark>& remarks, std::size_t record);

}  // namespace bitdoku
