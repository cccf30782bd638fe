#include "records/record_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "cells/answer.hpp"
#include "cells/byte_vectors.hpp"
#include "cells/damage.hpp"
#include "cells/jsudoku.hpp"
#include "cells/lines.hpp"
#include "cells/prose.hpp"
#include "cells/respelling.hpp"

namespace bitdoku::io {

RecordBuilder::RecordBuilder(Records& batch, const Spelling& spelling, const ReadOptions& options)
    : batch_(batch),
      spelling_(spelling),
      options_(options),
      alphabet_(spelling.alphabet()),
      is_classic_(spelling.is_classic()),
      is_in_digits_(is_classic_ || (spelling.notation.is_digits() && spelling.side() <= kSide &&
                                    spelling.side() * spelling.side() >= kVectorSize &&
                                    !spelling.is_pencilmarks)) {
  // Growing by steps would touch twice the memory. What is reserved and not used costs nothing.
  const std::size_t room = batch.text.size() / kCells + kPlainRun;
  if (room <= batch.puzzles.capacity() || batch.size() > 0) return;
  batch.puzzles.reserve(2 * room);
  if (options.reads_stored) batch.stored.reserve(2 * room);
}

void RecordBuilder::add_any_text(Position position, std::string_view text, int shown_side) {
  const std::string_view bare = trim(text);
  if (is_jsudoku(bare)) {
    Puzzle puzzle;
    std::string cause = read_jsudoku(bare, puzzle);
    if (!cause.empty()) return add_malformed(position, std::move(cause));
    const std::string rules = options_.keeps_fields ? jsudoku_rules_as_json(puzzle.rules) : "";
    add(position, std::move(puzzle));
    if (options_.keeps_fields) add_field({kRulesField, keep(rules), true});
    return;
  }
  if (spelling_.is_pencilmarks && bare.size() != kCells && bare.find(' ') == bare.npos) {
    add_pencilmarks(position, bare);
  } else if (expects_prose_ && is_prose(text) &&
             find_grid(text, alphabet_, Wanted::kPuzzle, cells_)) {
    return add_prose(position, text);
  } else {
    add_cells(position, read_text(text, alphabet_));
  }
  if (batch_.kinds.back() == RecordKind::kMalformed) reconsider(text, shown_side);
}

bool RecordBuilder::add_if_plain_numbers(Position position, std::string_view text) {
  if (!alphabet_.reads_numbers() || spelling_.is_pencilmarks ||
      !read_plain_numbers(text, alphabet_.side(), cells_))
    return false;
  add_cells(position, "");
  return true;
}

void RecordBuilder::add(Position position, std::span<const int> digits) {
  add_cells(position, read_digits(digits, alphabet_));
}

void RecordBuilder::add(Position position, const CellWords& cells) {
  add_cells(position, read_words(cells, alphabet_));
}

void RecordBuilder::add(Position position, Puzzle puzzle) {
  Rules& rules = puzzle.rules;
  if (options_.diagonals) rules.main_diagonal = rules.anti_diagonal = true;
  if (options_.box && options_.box->side == rules.shape.side) rules.shape = *options_.box;
  if (options_.latin) rules.shape = Shape::latin(rules.shape.side);
  if (options_.add_rules) options_.add_rules(rules);
  Notation notation =
      rules.shape.side == alphabet_.side() ? spelling_.notation : plain_notation(rules.shape.side);
  if (!Spelling{rules, notation, !puzzle.pencilmarks.empty()}.is_classic()) {
    return add_general(position, std::move(puzzle), std::move(notation));
  }
  std::copy_n(puzzle.givens.begin(), kCells, start(position, RecordKind::kClassic).begin());
}

void RecordBuilder::add_malformed(Position position, std::string cause) {
  start(position, RecordKind::kMalformed) = kPlaceholderGrid;
  batch_.causes.push_back({latest(), std::move(cause)});
}

void RecordBuilder::set_stored(std::string_view text) {
  if (is_in_doubt()) [[unlikely]] {
    const std::string grid = grid_in_prose(text, Wanted::kLast, options_);
    if (auto facts = identify_grid(grid.empty() ? text : grid, options_)) settle_doubt(facts->side);
  }
  if (!options_.reads_stored) return;
  if (batch_.kinds.back() == RecordKind::kClassic && decode_classic(text, batch_.stored.back())) {
    batch_.stored_kinds.back() = StoredKind::kGrid;
  } else if (options_.reads_answers) {
    if (find_last_grid(marked_answer(text), latest_alphabet(), cells_)) store_cells("");
  } else if (!trim(text).empty()) {
    store_cells(read_solution(text));
  }
}

void RecordBuilder::set_stored(std::span<const int> digits) {
  if (options_.reads_stored) store_cells(read_digits(digits, latest_alphabet()));
}

void RecordBuilder::set_stored_malformed(std::string cause) {
  if (!options_.reads_stored) return;
  batch_.stored.back() = {};
  batch_.stored_kinds.back() = StoredKind::kMalformed;
  batch_.stored_causes.push_back({latest(), std::move(cause)});
}

void RecordBuilder::set_stated_clues(std::string_view number) {
  if (options_.reads_stored) batch_.stated_clues.back() = clue_count_of(number);
}

void RecordBuilder::add_field(const Field& field) {
  if (!options_.keeps_fields) return;
  batch_.fields.push_back(field);
  ++batch_.field_ends.back();
}

std::string_view RecordBuilder::keep(std::string_view text) {
  return *batch_.field_text.emplace_back(std::make_unique<std::string>(text));
}

void RecordBuilder::resize(std::size_t records) {
  const auto resize_all = [records](auto&... lists) { (lists.resize(records), ...); };
  resize_all(batch_.puzzles, batch_.kinds, batch_.positions);
  if (options_.reads_stored) resize_all(batch_.stored, batch_.stored_kinds, batch_.stated_clues);
}

Alphabet RecordBuilder::latest_alphabet() const {
  if (batch_.kinds.back() == RecordKind::kMalformed) return alphabet_;
  if (batch_.kinds.back() == RecordKind::kClassic) {
    return is_classic_ ? alphabet_ : Alphabet(Notation{}, kSide);
  }
  return {batch_.general.back().notation, batch_.general.back().puzzle.rules.shape.side};
}

std::string RecordBuilder::read_text(std::string_view text, const Alphabet& alphabet) {
  const auto count = static_cast<std::size_t>(alphabet.side()) * alphabet.side();
  if (alphabet.reads_numbers() && read_plain_numbers(text, alphabet.side(), cells_)) return "";
  // Packed digits cannot spell numbers above 9.
  if (alphabet.is_decimal() && count_cells(text).fields < count && count_line_breaks(text) == 0) {
    return explain_length(text, alphabet);
  }
  if (text.size() == count) {
    cells_.resize(count);
    int flags = 0;
    for (std::size_t cell = 0; cell < count; ++cell) {
      const int digit = alphabet.digit_of(text[cell]);
      cells_[cell] = static_cast<std::uint8_t>(digit);
      flags |= digit;
    }
    if (flags >= 0) return "";
  }
  if (!split_grid(text, alphabet.side(), words_)) return explain_length(text, alphabet);
  return read_words(words_, alphabet);
}

std::string RecordBuilder::read_words(const CellWords& words, const Alphabet& alphabet) {
  cells_.clear();
  for (const std::string_view word : words) {
    const int digit = alphabet.digit_of(word);
    if (digit == Alphabet::kNoDigit) {
      return explain_cell(static_cast<int>(cells_.size()), word, alphabet);
    }
    cells_.push_back(static_cast<std::uint8_t>(digit));
  }
  return "";
}

std::string RecordBuilder::read_digits(std::span<const int> digits, const Alphabet& alphabet) {
  const int side = alphabet.side();
  if (std::ssize(digits) != side * side) {
    return fmt::format("{} cells instead of {}", digits.size(), side * side);
  }
  cells_.resize(digits.size());
  int wrong = 0;
  std::transform(digits.begin(), digits.end(), cells_.data(), [&](int digit) {
    wrong |= static_cast<int>(digit < kBlankNumber) | static_cast<int>(digit > side);
    return static_cast<std::uint8_t>(std::max(digit, 0));
  });
  if (wrong == 0) return "";
  const auto stray = std::find_if(digits.begin(), digits.end(),
                                  [&](int digit) { return digit < kBlankNumber || digit > side; });
  const auto cell = static_cast<int>(stray - digits.begin());
  // Arrays of bytes have this in place of a fraction or a larger number.
  if (*stray == std::numeric_limits<std::int8_t>::max()) {
    return fmt::format("{} is not a whole number from 0 to {}", cell_name(cell, side), side);
  }
  return explain_cell(cell, std::to_string(*stray), alphabet);
}

void RecordBuilder::add_cells(Position position, std::string cause) {
  if (!cause.empty()) return add_malformed(position, std::move(cause));
  if (!is_classic_) {
    start(position, RecordKind::kGeneral) = kPlaceholderGrid;
    return add_general_record(latest(), cells_);
  }
  std::copy_n(cells_.begin(), kCells, start(position, RecordKind::kClassic).begin());
}

void RecordBuilder::add_pencilmarks(Position position, std::string_view text) {
  if (text.size() != kPencilmarkLength) {
    return add_malformed(position, fmt::format("{} characters of pencilmarks instead of {}",
                                               text.size(), kPencilmarkLength));
  }
  Puzzle puzzle{spelling_.rules, Cells(kCells), std::vector<DigitSet>(kCells)};
  for (int at = 0; at < kPencilmarkLength; ++at) {
    if (text[at] == '1' + at % kSide) {
      puzzle.pencilmarks[at / kSide] |= DigitSet{1} << at % kSide;
    } else if (!is_blank_mark(text[at])) {
      return add_malformed(
          position, fmt::format("the pencilmarks of {} have {} in the place of {}",
                                cell_name(at / kSide), quote(text.substr(at, 1)), at % kSide + 1));
    }
  }
  add_general(position, std::move(puzzle), spelling_.notation);
}

// With the input's own rules and symbols. Once the batch has been round, it allocates nothing.
void RecordBuilder::add_general_record(std::uint32_t record, std::span<const std::uint8_t> givens) {
  GeneralRecord& general = batch_.general.append_used();
  general.record = record;
  if (general.puzzle.rules != spelling_.rules) general.puzzle.rules = spelling_.rules;
  if (general.notation.symbols != spelling_.notation.symbols) general.notation = spelling_.notation;
  general.puzzle.givens.assign(givens.begin(), givens.end());
  general.puzzle.pencilmarks.clear();
  general.stored.clear();
  general.solution.clear();
}

// Plain lines are read as if they were classic, each grid at the start of its Grid.
void RecordBuilder::move_to_general(std::size_t first) {
  const int cells = spelling_.rules.shape.cells();
  for (std::size_t record = first; record < batch_.size(); ++record) {
    batch_.kinds[record] = RecordKind::kGeneral;
    add_general_record(record, std::span(batch_.puzzles[record]).first(cells));
    batch_.puzzles[record] = kPlaceholderGrid;
    if (!options_.reads_stored || batch_.stored_kinds[record] != StoredKind::kGrid) continue;
    Grid& stored = batch_.stored[record];
    batch_.general.back().stored.assign(stored.begin(), stored.begin() + cells);
    stored = {};
  }
}

void RecordBuilder::add_general(Position position, Puzzle puzzle, Notation notation) {
  start(position, RecordKind::kGeneral) = kPlaceholderGrid;
  batch_.general.push_back({latest(), std::move(puzzle), std::move(notation)});
}

void RecordBuilder::store_cells(std::string cause) {
  if (!cause.empty()) return set_stored_malformed(std::move(cause));
  batch_.stored_kinds.back() = StoredKind::kGrid;
  if (batch_.kinds.back() == RecordKind::kGeneral) {
    batch_.general.back().stored = cells_;
  } else if (cells_.size() == kCells) {
    std::copy_n(cells_.begin(), kCells, batch_.stored.back().begin());
  }
}

std::int32_t clue_count_of(std::string_view number) {
  std::optional<std::uint64_t> clues = whole_number(number);
  if (!clues) {
    number = trim(number);
    if (number.ends_with(".0") || number.ends_with(",0")) number.remove_suffix(2);
    clues = whole_number(number);
  }
  if (!clues) return Records::kNoStatedClues;
  return static_cast<std::int32_t>(
      std::min<std::uint64_t>(*clues, std::numeric_limits<std::int32_t>::max()));
}

}  // namespace bitdoku::io
