#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "bytes/output.hpp"
#include "pipeline/stages.hpp"
#include "writers/kept_fields.hpp"
#include "writers/row_format.hpp"

namespace bitdoku::io {

// Writes a table's rows in the format, and with the columns, that the options ask for.
class TableSink : public Sink {
 public:
  // Throws Error if a column is unknown.
  TableSink(const Table& table, const WriteOptions& options, Output& output);

  void begin(const Batch& first) override;
  void format(const Batch& batch, Bytes& out) const override;
  void write(const Batch& batch, const Bytes& formatted) override;
  void end() override;

 private:
  void append_extra_fields(const Batch& batch, std::size_t record, Bytes& out) const;

  WriteOptions options_;
  Output& output_;
  std::vector<Column> columns_;
  std::optional<Column> moved_solution_;
  std::optional<KeptFields> kept_fields_;
  std::unique_ptr<RowFormat> row_format_;
  bool has_rows_ = false;
};

}  // namespace bitdoku::io
