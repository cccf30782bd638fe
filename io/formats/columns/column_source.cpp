#include "formats/columns/column_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <type_traits>
#include <utility>

#include "bytes/wide_vectors.hpp"
#include "core/error.hpp"
#include "formats/json/written_rules.hpp"
#include "records/record_builder.hpp"

namespace bitdoku::io {
namespace {

using Kind = InputColumn::Kind;

constexpr std::size_t kSampledRows = 256;
constexpr std::size_t kLongestReference = 48;
constexpr std::size_t kMostBatchItems = std::size_t{1} << 20;
constexpr const char* kNotSquare = "the grid's rows are not all as long as there are rows";

// Calls `visit` with a pointer, of the items' own type, to those of the row.
template <class Visit>
auto with_integers(const InputColumn& column, std::size_t row, Visit visit) {
  const auto as = [&]<class Signed>(Signed) {
    const std::size_t start = column.start_of(row);
    return column.kind == Kind::kSigned
               ? visit(static_cast<const Signed*>(column.items) + start)
               : visit(static_cast<const std::make_unsigned_t<Signed>*>(column.items) + start);
  };
  switch (column.item_size) {
    case 1: return as(std::int8_t{});
    case 2: return as(std::int16_t{});
    case 4: return as(std::int32_t{});
    default: return as(std::int64_t{});
  }
}

// False if an item is not from 0 to 9. Written so that it is vectorised.
template <class Item>
bool narrow(const Item* __restrict items, std::size_t count, std::uint8_t* __restrict cells) {
  using Bits = std::make_unsigned_t<Item>;
  Bits any = 0;
  std::uint8_t largest = 0;
  for (std::size_t index = 0; index < count; ++index) {
    any |= static_cast<Bits>(items[index]);
    cells[index] = static_cast<std::uint8_t>(items[index]);
    largest = std::max(largest, cells[index]);
  }
  return std::cmp_less_equal(any, 0xff) && largest <= kSide;
}

// False unless the column is one array with 81 digits a row.
bool copy_grids(const InputColumn& column, std::size_t rows, RawVector<Grid>& grids) {
  if (!column.is_dense() || column.kind == Kind::kText || column.width != kCells) return false;
  grids.resize(rows);
  auto* cells = reinterpret_cast<std::uint8_t*>(grids.data());
  return with_integers(column, 0, [&](const auto* items) {
    return run_vectorised([&] { return narrow(items, rows * kCells, cells); });
  });
}

// A number too large for an int must not wrap round to a digit.
std::span<const int> digits_of(const InputColumn& column, std::size_t row, RawVector<int>& digits) {
  digits.resize(column.length_of(row));
  with_integers(column, row, [&](const auto* items) {
    std::transform(items, items + digits.size(), digits.data(), [](auto item) {
      return std::in_range<int>(item) ? static_cast<int>(item) : std::numeric_limits<int>::max();
    });
  });
  return digits;
}

Spelling spelling_of(const Chunk& chunk, const ReadOptions& options) {
  if (options.box && chunk.puzzles.kind != Kind::kText)
    return plain_spelling(options.box->side, options);
  std::vector<std::string_view> samples;
  std::map<int, int> votes_by_side;
  const auto sample = [&](const InputColumn& column, std::size_t row) {
    if (column.presence_of(row) != Presence::kPresent) return;
    if (column.kind == Kind::kText) return samples.push_back(column.text_of(row));
    const auto side = static_cast<std::size_t>(std::sqrt(column.length_of(row)));
    if (side * side == column.length_of(row) && allows_side(side, options)) ++votes_by_side[side];
  };
  for (std::size_t row = 0; row < chunk.rows && samples.size() < kSampledRows; ++row) {
    sample(chunk.puzzles, row);
    // A full grid shows symbols that its puzzle may lack. A model's answer proves nothing.
    if (chunk.solutions && chunk.solutions->kind == Kind::kText && !options.reads_answers)
      sample(*chunk.solutions, row);
    if (row >= kSampledRows && !votes_by_side.empty()) break;
  }
  if (chunk.puzzles.kind == Kind::kText || votes_by_side.empty()) {
    return detect_spelling(samples, options);
  }
  const auto has_fewer = [](const auto& one, const auto& other) {
    return one.second < other.second;
  };
  return plain_spelling(
      std::max_element(votes_by_side.begin(), votes_by_side.end(), has_fewer)->first, options);
}

class ColumnSource : public Source {
 public:
  ColumnSource(ColumnInput input, ReadOptions options)
      : input_(std::move(input)), options_(std::move(options)) {
    check_symbols(options_);
    origin_->name = input_.name;
    origin_->format = input_.format;
    origin_->is_columnar = true;
    origin_->field_names = input_.field_names;
    origin_->solution_field = input_.role_names[1];
    origin_->has_stored_solutions = input_.has_solutions;
  }

  bool read(Batch& batch, std::size_t records) override {
    if (!chunk_) return false;
    batch.origin = origin_;
    batch.text_offset = rows_read_;  // here, it counts rows
    while (chunk_ && next_row_ == chunk_->rows) fetch(batch);
    batch.ends_input = !chunk_;
    if (!chunk_) return true;

    const std::size_t most = 1 + kMostBatchItems / spelling_->rules.shape.cells();
    const std::size_t count = std::min({records, most, chunk_->rows - next_row_});
    pack_rows(*chunk_, next_row_, count, batch.text);
    next_row_ += count;
    rows_read_ += count;
    return true;
  }

  void parse(Batch& batch) const override {
    if (batch.text.empty()) return;
    batch.line_breaks = unpack_rows(batch.text).rows;
    if (add_dense(batch)) return;

    batch.text.room(batch.line_breaks * kLongestReference);  // now, as growing moves the columns
    const Chunk chunk = unpack_rows(batch.text);
    RecordBuilder builder(batch, *spelling_, options_);
    RawVector<int> digits;
    std::optional<std::size_t> harmless;
    for (std::size_t row = 0; row < chunk.rows; ++row) {
      add_puzzle(builder, refer_to(batch, row), chunk.puzzles, row, digits);
      if (options_.reads_stored) add_stored(builder, chunk, row, digits);
      if (!chunk.rules.empty()) apply_rules(builder, chunk, row, harmless);
      add_fields(builder, chunk, row);
    }
    if (input_.is_strict && !batch.causes.empty()) {
      const Remark& cause = batch.causes.front();
      throw Error(
          fmt::format("{}[{}]: {}", input_.name, batch.text_offset + cause.record, cause.text));
    }
  }

  std::optional<std::uint64_t> total_bytes() const override { return input_.total_bytes; }

 private:
  void fetch(Batch& batch) {
    chunk_ = input_.next_chunk();
    next_row_ = 0;
    if (!chunk_) return;
    batch.bytes_in += chunk_->bytes_in;
    try {
      if (spelling_ || chunk_->rows == 0) return;
      spelling_ = spelling_of(*chunk_, options_);
      // Grids that come back go into one array, unlike scores.
      spelling_->is_fixed = input_.is_strict && !options_.reads_answers;
    } catch (const Error& error) {
      throw Error(input_.name + ": " + error.what());
    }
  }

  // The fast path, for clean arrays of classic grids in a run that reads nothing else. Only
  // Parquet is copied by reference, and it is never dense.
  bool add_dense(Batch& batch) const {
    const Chunk chunk = unpack_rows(batch.text);
    const bool has_stored = options_.reads_stored && chunk.solutions;
    if (!chunk.rules.empty() || !spelling_->is_classic() || options_.keeps_fields ||
        (options_.reads_stored && chunk.stated_clues)) {
      return false;
    }
    if (!copy_grids(chunk.puzzles, chunk.rows, batch.puzzles) ||
        (has_stored && !copy_grids(*chunk.solutions, chunk.rows, batch.stored))) {
      batch.puzzles.clear();
      batch.stored.clear();
      return false;
    }
    const auto fill = [&](auto& list, auto value) {
      list.resize(chunk.rows);
      std::fill_n(list.data(), chunk.rows, value);
    };
    fill(batch.kinds, RecordKind::kClassic);
    batch.positions.resize(chunk.rows);
    for (std::uint32_t row = 0; row < chunk.rows; ++row) batch.positions[row] = {row, 0, 0};
    if (!options_.reads_stored) return true;
    if (!has_stored) fill(batch.stored, Grid{});
    fill(batch.stored_kinds, has_stored ? StoredKind::kGrid : StoredKind::kMissing);
    fill(batch.stated_clues, Records::kNoStatedClues);
    return true;
  }

  Position refer_to(Batch& batch, std::size_t row) const {
    const auto begin = static_cast<std::uint32_t>(batch.text.size());
    char* at = batch.text.room(kLongestReference);
    for (const std::uint64_t number : {std::uint64_t{origin_->part}, batch.text_offset + row}) {
      const fmt::format_int digits(number);
      at = std::copy_n(digits.data(), digits.size(), at);
      *at++ = ' ';
    }
    at[-1] = '\n';
    batch.text.commit(at);
    return {static_cast<std::uint32_t>(row), begin, static_cast<std::uint32_t>(batch.text.size())};
  }

  static void add_puzzle(RecordBuilder& builder, Position position, const InputColumn& column,
                         std::size_t row, RawVector<int>& digits) {
    switch (column.presence_of(row)) {
      case Presence::kMissing: return builder.add_malformed(position, "the puzzle is missing");
      case Presence::kNotSquare: return builder.add_malformed(position, kNotSquare);
      case Presence::kPresent: break;
    }
    if (column.kind == Kind::kText) return builder.add(position, column.text_of(row));
    builder.add(position, digits_of(column, row, digits));
  }

  static void add_stored(RecordBuilder& builder, const Chunk& chunk, std::size_t row,
                         RawVector<int>& digits) {
    if (chunk.stated_clues) builder.set_stated_clues(chunk.stated_clues->text_of(row));
    if (!chunk.solutions) return;
    const InputColumn& column = *chunk.solutions;
    switch (column.presence_of(row)) {
      case Presence::kMissing: return;
      case Presence::kNotSquare: return builder.set_stored_malformed(kNotSquare);
      case Presence::kPresent: break;
    }
    if (column.kind == Kind::kText) return builder.set_stored(column.text_of(row));
    if (column.length_of(row) > 0) builder.set_stored(digits_of(column, row, digits));
  }

  // `harmless` is the latest row whose rules were the input's own. Most rows repeat its words.
  void apply_rules(RecordBuilder& builder, const Chunk& chunk, std::size_t row,
                   std::optional<std::size_t>& harmless) const {
    const auto repeats = [&](const InputColumn& column) {
      return column.text_of(row) == column.text_of(*harmless);
    };
    if (harmless && builder.is_spelled_as_usual() && std::ranges::all_of(chunk.rules, repeats))
      return;
    StatedRules stated;
    for (std::size_t index = 0; index < chunk.rules.size(); ++index) {
      if (chunk.rules[index].presence_of(row) != Presence::kPresent) continue;
      json::note_cell(input_.rule_names[index], chunk.rules[index].text_of(row), stated);
    }
    builder.apply(stated);
    if (builder.is_spelled_as_usual()) harmless = row;
  }

  void add_fields(RecordBuilder& builder, const Chunk& chunk, std::size_t row) const {
    for (std::size_t index = 0; index < chunk.fields.size(); ++index) {
      const InputColumn& column = chunk.fields[index];
      if (column.presence_of(row) != Presence::kPresent) continue;
      builder.add_field(
          {origin_->field_names[index], column.text_of(row), column.kind == Kind::kJson});
    }
  }

  ColumnInput input_;
  ReadOptions options_;
  std::shared_ptr<Origin> origin_ = std::make_shared<Origin>();
  std::optional<Spelling> spelling_;      // from the first rows
  std::optional<Chunk> chunk_ = Chunk{};  // none once the input has ended
  std::size_t next_row_ = 0;
  std::uint64_t rows_read_ = 0;
};

}  // namespace

std::unique_ptr<Source> open_columns(ColumnInput input, const ReadOptions& options) {
  return std::make_unique<ColumnSource>(std::move(input), options);
}

}  // namespace bitdoku::io
