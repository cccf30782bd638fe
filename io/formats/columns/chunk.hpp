// Records that are already in memory, a column at a time, laid out as NumPy and Arrow have them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"
#include "core/grid.hpp"

namespace bitdoku::io {

enum class Presence : std::uint8_t {
  kPresent,
  kMissing,
  kNotSquare,  // a list of rows, of which some are too long or too short
};

// A run of items for each row: the bytes of a text, or the cells of a grid. It owns nothing.
struct InputColumn {
  enum class Kind : std::uint8_t { kText, kJson, kSigned, kUnsigned };

  Kind kind = Kind::kUnsigned;
  const void* items = nullptr;
  std::size_t item_size = 1;  // 1, 2, 4 or 8 bytes

  // Row i has the items from offsets[i] to offsets[i + 1]. Without offsets the column is dense:
  // every row is present, with `width` items.
  std::size_t width = kCells;
  bool outlasts_run = true;  // of a dense column
  const std::int64_t* offsets = nullptr;
  const Presence* presence = nullptr;  // null if every row is present

  bool is_dense() const { return offsets == nullptr; }
  Presence presence_of(std::size_t row) const {
    return presence != nullptr ? presence[row] : Presence::kPresent;
  }
  std::size_t start_of(std::size_t row) const { return is_dense() ? row * width : offsets[row]; }
  std::size_t length_of(std::size_t row) const { return start_of(row + 1) - start_of(row); }
  const char* bytes_of(std::size_t row) const {
    return static_cast<const char*>(items) + start_of(row) * item_size;
  }
  std::string_view text_of(std::size_t row) const { return {bytes_of(row), length_of(row)}; }
};

struct Chunk {
  std::size_t rows = 0;
  InputColumn puzzles;
  std::optional<InputColumn> solutions;
  std::optional<InputColumn> stated_clues;  // text
  std::vector<InputColumn> fields;          // text or JSON
  std::vector<InputColumn> rules;           // text that may state a row's rules
  std::uint64_t bytes_in = 0;               // of the file that it came from
};

// A chunk is gone once the next is read, so a batch's rows are copied into its text. Only a dense
// column that outlasts the run is left where it is.
void pack_rows(const Chunk& chunk, std::size_t first, std::size_t count, Bytes& packed);

// The columns point into `packed`, which may have grown since.
Chunk unpack_rows(const Bytes& packed);

}  // namespace bitdoku::io
