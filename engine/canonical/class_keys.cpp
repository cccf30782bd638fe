#include "canonical/class_keys.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "canonical/any_size.hpp"
#include "canonical/minlex.hpp"
#include "canonical/representative.hpp"
#include "core/random.hpp"
#include "rules/identity.hpp"

namespace bitdoku::engine {
namespace {

// The high nibble of a key's first byte.
enum class KeyKind : std::uint8_t { kGivens, kSolution, kOtherGivens, kOtherSolution, kOtherClass };

//   byte       0        1        2              40
//   high    | kind   | cell 41 | cell 42 | ... | cell 80 |
//   low     | cell 0 | cell 1  | cell 2  | ... | cell 40 |
void append_key(KeyKind kind, const Grid& grid, Bytes& out) {
  constexpr int kHalf = kCells / 2;
  std::array<char, kHalf + 1> key;
  key[0] = static_cast<char>(static_cast<int>(kind) << 4 | grid[0]);
  for (int i = 1; i <= kHalf; ++i) key[i] = static_cast<char>(grid[kHalf + i] << 4 | grid[i]);
  out.append({key.data(), key.size()});
}

// Seven bits a byte; the eighth says that more follow.
void append_number(std::uint64_t number, Bytes& out) {
  for (; number >= 128; number >>= 7) out.append(static_cast<char>(number | 128));
  out.append(static_cast<char>(number));
}

void append_shape(KeyKind kind, const Shape& shape, Bytes& out) {
  out.append(static_cast<char>(static_cast<int>(kind) << 4));
  append_number(shape.side, out);
  append_number(shape.box_rows, out);
}

void append_key(const Puzzle& puzzle, Bytes& out) {
  append_shape(KeyKind::kOtherGivens, puzzle.rules.shape, out);
  for (const int number : identity_of(puzzle.rules)) append_number(number, out);
  for (const std::uint8_t given : puzzle.givens) append_number(given, out);
  for (const DigitSet marks : puzzle.pencilmarks) append_number(marks, out);
}

Grid grid_of(const Cells& cells) {
  Grid grid;
  std::copy_n(cells.begin(), kCells, grid.begin());
  return grid;
}

void append_class(KeyKind kind, const Shape& shape, const Cells& grid, Bytes& out) {
  append_shape(kind, upright(shape), out);
  char* const cells = out.room(grid.size());
  write_representative(shape, grid, {reinterpret_cast<std::uint8_t*>(cells), grid.size()});
  out.commit(cells + grid.size());
}

// A classic puzzle in other symbols has the key that it would have in digits.
void append_isomorph_key(const Puzzle& puzzle, Bytes& out) {
  if (!has_isomorphs(puzzle)) {
    append_key(puzzle, out);
  } else if (puzzle.rules.is_classic()) {
    append_key(KeyKind::kGivens, class_representative(grid_of(puzzle.givens)), out);
  } else {
    append_class(KeyKind::kOtherClass, puzzle.rules.shape, puzzle.givens, out);
  }
}

void append_solution_key(const GeneralRecord& general, Bytes& out) {
  const Rules& rules = general.puzzle.rules;
  if (rules.is_classic()) {
    append_key(KeyKind::kSolution, minlex(grid_of(general.solution)), out);
  } else if (!rules.has_extras()) {
    append_class(KeyKind::kOtherSolution, rules.shape, general.solution, out);
  } else {
    append_shape(KeyKind::kOtherSolution, rules.shape, out);
    for (const std::uint8_t digit : general.solution) append_number(digit, out);
  }
}

void append_key(const Batch& batch, std::size_t record, Sameness sameness, Bytes& out) {
  if (batch.kinds[record] == RecordKind::kMalformed) return;
  const bool by_solution = is_keyed_by_solution(batch, record, sameness);
  if (batch.kinds[record] == RecordKind::kGeneral) {
    const GeneralRecord& general = batch.general_record(record);
    if (by_solution) return append_solution_key(general, out);
    if (sameness == Sameness::kExact) return append_key(general.puzzle, out);
    append_isomorph_key(general.puzzle, out);
  } else if (sameness == Sameness::kExact) {
    append_key(KeyKind::kGivens, batch.puzzles[record], out);
  } else if (by_solution) {
    append_key(KeyKind::kSolution, minlex(batch.solutions[record]), out);
  } else {
    append_key(KeyKind::kGivens, class_representative(batch.puzzles[record]), out);
  }
}

}  // namespace

std::uint64_t lasting_hash(std::string_view bytes) {
  std::uint64_t hash = bytes.size();
  std::uint64_t word = 0;
  for (; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    hash = Random::mix(hash ^ word);
  }
  word = 0;
  for (const char byte : bytes) word = word << 8 | static_cast<std::uint8_t>(byte);
  return Random::mix(hash ^ word);
}

void ClassKeys::compute(const Batch& batch, Sameness sameness) {
  bytes_.clear();
  ends_.resize(batch.size());
  hashes_.resize(batch.size());
  for (std::size_t record = 0; record < batch.size(); ++record) {
    append_key(batch, record, sameness, bytes_);
    ends_[record] = bytes_.size();
  }
  for (std::size_t record = 0; record < batch.size(); ++record) {
    const std::string_view key = (*this)[record].bytes;
    hashes_[record] = XXH3_64bits(key.data(), key.size());
  }
}

}  // namespace bitdoku::engine
