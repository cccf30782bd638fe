#include "writers/numpy_sink.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bytes/archive.hpp"
#include "bytes/text_encoding.hpp"
#include "core/error.hpp"

namespace bitdoku::io {
namespace {

template <class T>
void append_item(Bytes& out, T item) {
  out.append({reinterpret_cast<const char*>(&item), sizeof item});
}

std::size_t cells_of(const Batch& batch, std::size_t record) {
  const bool is_general = batch.kinds[record] == RecordKind::kGeneral;
  return is_general ? batch.general_record(record).puzzle.givens.size() : kCells;
}

// A column of records, where others are of a job's rows.
Column record_column(std::string name, ColumnType type,
                     Value (*value_of)(const Batch&, std::size_t)) {
  return {std::move(name), type,
          [value_of](const Batch& batch, std::size_t record, std::span<Value> values) {
            for (Value& value : values) value = value_of(batch, record++);
          }};
}

Value puzzle_of(const Batch& batch, std::size_t record) {
  if (batch.kinds[record] == RecordKind::kMalformed) return {};
  if (batch.kinds[record] == RecordKind::kClassic) return Value::grid(batch.puzzles[record]);
  const GeneralRecord& general = batch.general_record(record);
  if (!general.puzzle.pencilmarks.empty()) return Value::pencilmarks(general);
  return Value::cells(batch, record, general.puzzle.givens);
}

Value stored_of(const Batch& batch, std::size_t record) {
  if (batch.stored_kinds.empty() || batch.stored_kinds[record] != StoredKind::kGrid) return {};
  if (batch.kinds[record] != RecordKind::kGeneral) return Value::grid(batch.stored[record]);
  return Value::cells(batch, record, batch.general_record(record).stored);
}

Value rules_of(const Batch& batch, std::size_t record) {
  if (batch.kinds[record] != RecordKind::kGeneral) return {};
  const GeneralRecord& general = batch.general_record(record);
  const Shape& shape = general.puzzle.rules.shape;
  const bool is_usual = shape.has_boxes() && shape.box_rows == shape.box_columns;
  return is_usual && !general.puzzle.rules.has_extras() ? Value() : Value::rules(general);
}

}  // namespace

bool is_numpy_name(const std::string& path) {
  const std::string extension = format_extension(path);
  return extension == ".npy" || extension == ".npz";
}

NumpySink::NumpySink(const Table& table, const WriteOptions& options, std::string path,
                     Output& file)
    : path_(std::move(path)), file_(file), is_zip_(format_extension(path_) == ".npz") {
  if (options.keeps_fields) throw Error(path_ + ": --keep needs a format with text, such as CSV");
  if (!is_zip_ && options.columns.size() > 1) {
    throw Error(path_ + ": a .npy file holds one column; several go into .npz");
  }
  if (!is_zip_ && options.columns.empty() && table.answer.fill) {
    add(table.answer);
    return;
  }
  for (const Column& column :
       table.select(options.columns.empty() ? table.default_columns : options.columns)) {
    add(column);
  }
  if (!is_zip_ && arrays_.size() > 1) throw Error(path_ + ": choose its one column with --columns");
}

NumpySink::NumpySink(CopySink::Filter wants, std::string path, Output& file)
    : wants_(std::move(wants)),
      path_(std::move(path)),
      file_(file),
      is_zip_(format_extension(path_) == ".npz") {
  add(record_column("puzzle", ColumnType::kGrid, puzzle_of));
  if (!is_zip_) return;
  add(record_column("solution", ColumnType::kGrid, stored_of));
  add(record_column("rules", ColumnType::kText, rules_of));
}

void NumpySink::write(const Batch& batch, const Bytes& /*formatted*/) {
  const std::size_t rows = wants_ ? batch.size() : batch.row_count();
  values_.resize(rows);
  for (Array& array : arrays_) {
    array.column.fill(batch, 0, values_);
    bytes_.clear();
    for (std::size_t row = 0; row < rows; ++row) {
      if (wants_ && !wants_(batch, row)) continue;
      append(batch, wants_ ? row : batch.record_of_row(row), values_[row], array);
      if (&array == &arrays_.front()) ++rows_;
    }
    array.items.write(bytes_.view());
  }
}

void NumpySink::append(const Batch& batch, std::size_t record, const Value& value, Array& array) {
  const bool is_present = value.kind() != Value::Kind::kNone;
  array.has_values |= is_present;
  const auto refuse = [&](std::string_view cause) {
    throw Error(fmt::format("{}:{}: {} cannot hold {}: write CSV or JSON", batch.origin->name,
                            batch.line_of(record), path_, cause));
  };
  switch (array.column.type) {
    case ColumnType::kInteger:
      return append_item(bytes_, is_present ? value.as_integer() : ~std::uint64_t{0});
    case ColumnType::kReal: return append_item(bytes_, is_present ? value.as_real() : double{NAN});
    case ColumnType::kBoolean: return append_item(bytes_, value.as_integer() != 0);
    case ColumnType::kText: {
      const std::string text = utf32_of_utf8(value.to_string('.'));
      array.width = std::max(array.width, text.size());
      append_item(bytes_, text.size());
      return bytes_.append(text);
    }
    case ColumnType::kGrid: break;
  }
  if (cells_ == 0) cells_ = record == Batch::kNoRecord ? kCells : cells_of(batch, record);
  if (is_present && !value.is_drawable()) refuse("pencilmarks");
  if (is_present && value.as_cells().size() != cells_) refuse("grids of two sizes");
  if (wants_ && !is_present && &array == &arrays_.front()) refuse("a malformed record");
  if (wants_ && !is_zip_ && batch.kinds[record] == RecordKind::kGeneral &&
      batch.general_record(record).puzzle.rules.has_extras()) {
    refuse("its rules");
  }
  char* const at = bytes_.room(cells_);
  bytes_.commit(is_present ? std::copy_n(value.as_cells().data(), cells_, at)
                           : std::fill_n(at, cells_, 0));
}

NpyHeader NumpySink::header_of(const Array& array) const {
  switch (array.column.type) {
    case ColumnType::kGrid: return {'u', 1, {rows_, cells_ == 0 ? kCells : cells_}};
    case ColumnType::kInteger: return {'i', sizeof(std::int64_t), {rows_}};
    case ColumnType::kReal: return {'f', sizeof(double), {rows_}};
    case ColumnType::kBoolean: return {'b', 1, {rows_}};
    case ColumnType::kText: break;
  }
  return {'U', std::max(array.width, sizeof(char32_t)), {rows_}};
}

void NumpySink::write_out(Array& array, Output& out) const {
  constexpr std::size_t kBytesAtOnce = std::size_t{1} << 20;
  const NpyHeader header = header_of(array);
  const std::size_t row_size = header.row_size();
  out.write(header.spell());
  array.items.start_reading();
  std::string items;
  for (std::uint64_t left = rows_; left > 0; left -= items.size() / row_size) {
    items.assign(std::min<std::uint64_t>(left, 1 + kBytesAtOnce / row_size) * row_size, '\0');
    if (header.kind != 'U') array.items.read_exactly(items.data(), items.size());
    for (std::size_t at = 0; header.kind == 'U' && at < items.size(); at += row_size) {
      std::size_t length = 0;
      array.items.read_exactly(reinterpret_cast<char*>(&length), sizeof length);
      array.items.read_exactly(&items[at], length);
    }
    out.write(items);
  }
}

void NumpySink::end() {
  if (!is_zip_) return write_out(arrays_.front(), file_);
  std::vector<NewMember> members;
  for (Array& array : arrays_) {
    if (wants_ && !array.has_values && !members.empty()) continue;
    const NpyHeader header = header_of(array);
    members.push_back({array.column.name + ".npy",
                       header.spell().size() + rows_ * header.row_size(),
                       [&](Output& out) { write_out(array, out); }});
  }
  write_zip(members, file_);
}

}  // namespace bitdoku::io
