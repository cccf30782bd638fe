#include "writers/column_sink.hpp"

#include <algorithm>

#include "writers/grid_speller.hpp"

namespace bitdoku::io {
namespace {

// Enough for a row group that Parquet's readers like, in about 25 MB.
constexpr std::size_t kRowsInChunk = std::size_t{1} << 17;
constexpr std::size_t kBytesInChunk = std::size_t{32} << 20;

template <class T>
void append_bytes(Bytes& out, const T& value) {
  out.append({reinterpret_cast<const char*>(&value), sizeof value});
}

void append_text(Bytes& out, const Value& value, char blank) {
  if (value.kind() == Value::Kind::kWord) return out.append(value.as_text());
  if (value.kind() != Value::Kind::kGrid) return out.append(value.to_string(blank));
  out.commit(GridSpeller(blank).put(out.room(kCells), value.as_cells().data()));
}

void append_cells(Bytes& out, const Value& value, std::size_t cells) {
  char* const at = out.room(cells);
  const bool fits = value.is_drawable() && value.as_cells().size() == cells;
  out.commit(fits ? std::copy_n(value.as_cells().data(), cells, at) : std::fill_n(at, cells, 0));
}

}  // namespace

ColumnSink::ColumnSink(const Table& table, const WriteOptions& options,
                       std::unique_ptr<ColumnWriter> writer)
    : options_(options),
      writer_(std::move(writer)),
      columns_(table.select(options.columns.empty() ? table.default_columns : options.columns)),
      moved_solution_(table.moved_solution) {}

void ColumnSink::begin(const Batch& first) {
  kept_fields_ = fields_to_keep(columns_, moved_solution_, first, options_);
  for (const Column& column : columns_) {
    const bool is_spelled = column.type == ColumnType::kGrid && writer_->grid_cells() == 0;
    held_.push_back({column.name, is_spelled ? ColumnType::kText : column.type, {}, {}, {0}});
  }
  if (kept_fields_) {
    for (const std::string& name : kept_fields_->names()) {
      held_.push_back({name, ColumnType::kText, {}, {}, {0}});
    }
  }
  writer_->begin(held_, columns_.size());
}

void ColumnSink::write(const Batch& batch, const Bytes& /*formatted*/) {
  if (kept_fields_) append_kept_fields(batch);
  values_.resize(batch.row_count());
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    columns_[index].fill(batch, 0, values_);
    for (const Value& value : values_) append(value, held_[index]);
  }
  std::size_t bytes = 0;
  for (const OutputColumn& column : held_) bytes += column.values.size();
  if (held_.front().is_present.size() >= kRowsInChunk || bytes >= kBytesInChunk) flush();
}

void ColumnSink::append(const Value& value, OutputColumn& column) const {
  const bool is_present = value.kind() != Value::Kind::kNone;
  append_bytes(column.is_present, is_present);
  switch (column.type) {
    case ColumnType::kGrid: return append_cells(column.values, value, writer_->grid_cells());
    case ColumnType::kInteger: return append_bytes(column.values, value.as_integer());
    case ColumnType::kReal: return append_bytes(column.values, value.as_real());
    case ColumnType::kBoolean: return append_bytes(column.values, value.as_integer() != 0);
    case ColumnType::kText: break;
  }
  append_text(column.values, value, options_.blank);
  column.offsets.push_back(static_cast<std::int64_t>(column.values.size()));
}

void ColumnSink::append_kept_fields(const Batch& batch) {
  const std::size_t rows = batch.row_count();
  values_.resize(rows * kept_fields_->names().size());
  const bool has_extras = kept_fields_->fill(batch, 0, rows, values_);
  for (std::size_t index = 0; index < values_.size(); ++index) {
    append(values_[index], held_[columns_.size() + index / rows]);
  }
  for (std::size_t row = 0; has_extras && row < rows; ++row) {
    const std::size_t record = batch.record_of_row(row);
    kept_fields_->for_each_extra(batch, record, [&](const std::string& name, const Value& value) {
      if (!value.as_text().empty()) refuse_extra_field(batch, record, name);
    });
  }
}

void ColumnSink::flush() {
  writer_->write(held_);
  has_flushed_ = true;
  for (OutputColumn& column : held_) {
    column.values.clear();
    column.is_present.clear();
    column.offsets.resize(1);
  }
}

void ColumnSink::end() {
  if (held_.empty()) begin(Batch());
  if (!has_flushed_ || !held_.front().is_present.empty()) flush();
  writer_->end();
}

}  // namespace bitdoku::io
