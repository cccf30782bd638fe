// A table's rows, handed over a column at a time, laid out as NumPy and Arrow have them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pipeline/stages.hpp"
#include "writers/kept_fields.hpp"
#include "writers/table.hpp"
#include "writers/write_options.hpp"

namespace bitdoku::io {

struct OutputColumn {
  std::string name;
  ColumnType type = ColumnType::kText;
  Bytes values;                       // zeros, or no text, where a row has no value
  Bytes is_present;                   // a byte for each row
  std::vector<std::int64_t> offsets;  // of kText: row i is from offsets[i] to offsets[i + 1]
};

// Its methods are called one at a time.
class ColumnWriter {
 public:
  virtual ~ColumnWriter() = default;

  // The first `own_columns` are the table's; the others are kept fields.
  virtual void begin(std::span<const OutputColumn> columns, std::size_t own_columns) = 0;
  virtual std::size_t grid_cells() const = 0;  // of each grid as bytes; 0 for grids as text
  virtual void write(std::span<const OutputColumn> columns) = 0;  // at least once
  virtual void end() = 0;
};

class ColumnSink : public Sink {
 public:
  // Throws Error if a column is unknown.
  ColumnSink(const Table& table, const WriteOptions& options, std::unique_ptr<ColumnWriter> writer);

  void begin(const Batch& first) override;
  void format(const Batch& /*batch*/, Bytes& /*out*/) const override {}
  void write(const Batch& batch, const Bytes& formatted) override;
  void end() override;

 private:
  void append(const Value& value, OutputColumn& column) const;
  void append_kept_fields(const Batch& batch);
  void flush();

  WriteOptions options_;
  std::unique_ptr<ColumnWriter> writer_;
  std::vector<Column> columns_;
  std::optional<Column> moved_solution_;
  std::optional<KeptFields> kept_fields_;
  std::vector<OutputColumn> held_;
  std::vector<Value> values_;
  bool has_flushed_ = false;
};

}  // namespace bitdoku::io
