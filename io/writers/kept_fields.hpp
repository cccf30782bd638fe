#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "writers/table.hpp"
#include "writers/write_options.hpp"

namespace bitdoku::io {

// Carries an input's other fields into a table, under names that clash with none of its own.
class KeptFields {
 public:
  KeptFields(const std::vector<Column>& own_columns, std::vector<std::string> first_input_names);

  // A column for each field of the first input. A record that lacks one has no value there.
  std::vector<Column> columns() const;

  // Calls `visit(name, value)` for each field of the record that has no column.
  void for_each_extra(const Batch& batch, std::size_t record,
                      const std::function<void(const std::string&, const Value&)>& visit) const;

 private:
  std::vector<std::string> input_names_;
  std::vector<std::string> output_names_;  // the table's own, then one for each input name
};

// Adds to `columns` one for each other field of the run's first batch, if the run keeps fields.
std::optional<KeptFields> add_kept_columns(std::vector<Column>& columns, const Batch& first,
                                           const WriteOptions& options);

// For a format with fixed columns, in which such a field would be lost.
[[noreturn]] void refuse_extra_field(const Batch& batch, std::size_t record,
                                     const std::string& name);

}  // namespace bitdoku::io
