#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "writers/table.hpp"
#include "writers/write_options.hpp"

namespace bitdoku::io {

// The values of some consecutive rows, a column after another.
struct RowBlock {
  const Value& at(std::size_t row, std::size_t column) const {
    return values[column * stride + row];
  }
  RowBlock only(std::size_t row) const { return {values.subspan(row), 1, stride}; }

  std::span<const Value> values;
  std::size_t rows;
  std::size_t stride = rows;
};

// Spells rows in one format. A file is header(), the rows, then footer(); the first row loses its
// first separator_size() bytes.
class RowFormat {
 public:
  virtual ~RowFormat() = default;

  virtual std::string header() const { return ""; }
  virtual std::string footer() const { return ""; }
  virtual std::size_t separator_size() const { return 0; }

  virtual void append(const RowBlock& block, Bytes& out) const = 0;

  // Adds a named value to the row just appended. False if the format has fixed columns.
  virtual bool extend_row(const std::string& /*name*/, const Value& /*value*/,
                          Bytes& /*out*/) const {
    return false;
  }
};

std::unique_ptr<RowFormat> make_row_format(std::vector<std::string> names,
                                           const WriteOptions& options);

}  // namespace bitdoku::io
