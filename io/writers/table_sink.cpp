#include "writers/table_sink.hpp"

#include <algorithm>
#include <iterator>

#include "writers/columns.hpp"

namespace bitdoku::io {
namespace {

// A block of rows is small enough to stay in the cache until it is spelled.
constexpr std::size_t kMostBlockRows = 64;
constexpr std::size_t kMostBlockValues = 4096;

constexpr std::size_t kMostRoom = std::size_t{4} << 20;

// A bare line is never empty, or a reader could not tell which record it belongs to.
Column or_status(Column column) {
  column.fill = [answer = column.fill, status = status_column().fill](
                    const Batch& batch, std::size_t first_row, std::span<Value> values) {
    answer(batch, first_row, values);
    for (std::size_t index = 0; index < values.size(); ++index) {
      if (values[index].kind() != Value::Kind::kNone) continue;
      status(batch, first_row + index, values.subspan(index, 1));
    }
  };
  return column;
}

std::vector<Column> choose_columns(const Table& table, const WriteOptions& options) {
  if (options.format != TableFormat::kLine) {
    return table.select(options.columns.empty() ? table.default_columns : options.columns);
  }
  std::vector<Column> columns = table.select(options.columns);
  if (columns.empty()) columns.push_back(table.answer);
  std::transform(columns.begin(), columns.end(), columns.begin(), or_status);
  return columns;
}

}  // namespace

TableSink::TableSink(const Table& table, const WriteOptions& options, Output& output)
    : options_(options),
      output_(output),
      columns_(choose_columns(table, options)),
      moved_solution_(table.moved_solution) {}

void TableSink::begin(const Batch& first) {
  kept_fields_ = fields_to_keep(columns_, moved_solution_, first, options_);
  std::vector<std::string> names = names_of(columns_);
  if (kept_fields_) std::ranges::copy(kept_fields_->names(), std::back_inserter(names));
  row_format_ = make_row_format(std::move(names), options_);
  output_.write(row_format_->header());
}

void TableSink::format(const Batch& batch, Bytes& out) const {
  const std::size_t width = columns_.size() + (kept_fields_ ? kept_fields_->names().size() : 0);
  const std::size_t most_rows =
      std::clamp<std::size_t>(kMostBlockValues / width, 1, kMostBlockRows);
  std::vector<Value> values(width * most_rows);
  for (std::size_t first = 0; first < batch.row_count(); first += most_rows) {
    const std::size_t rows = std::min(most_rows, batch.row_count() - first);
    std::span<Value> unfilled = values;
    for (const Column& column : columns_) {
      column.fill(batch, first, unfilled.first(rows));
      unfilled = unfilled.subspan(rows);
    }
    const RowBlock block{values, rows};
    if (kept_fields_ && kept_fields_->fill(batch, first, rows, unfilled)) {
      for (std::size_t row = 0; row < rows; ++row) {
        row_format_->append(block.only(row), out);
        append_extra_fields(batch, batch.record_of_row(first + row), out);
      }
    } else {
      row_format_->append(block, out);
    }
    // Room for the other rows at once, if they are like these: growing by steps touches more
    // memory.
    if (first == 0) out.room(std::min(out.size() / rows * batch.row_count(), kMostRoom));
  }
}

void TableSink::append_extra_fields(const Batch& batch, std::size_t record, Bytes& out) const {
  kept_fields_->for_each_extra(batch, record, [&](const std::string& name, const Value& value) {
    if (row_format_->extend_row(name, value, out) || value.as_text().empty()) return;
    refuse_extra_field(batch, record, name);
  });
}

void TableSink::write(const Batch& /*batch*/, const Bytes& formatted) {
  if (formatted.empty()) return;
  output_.write(formatted.view().substr(has_rows_ ? 0 : row_format_->separator_size()));
  has_rows_ = true;
}

void TableSink::end() {
  if (!row_format_) begin(Batch());
  output_.write(row_format_->footer());
}

}  // namespace bitdoku::io
