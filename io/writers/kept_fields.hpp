#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "writers/table.hpp"
#include "writers/write_options.hpp"

namespace bitdoku::io {

// Carries an input's other fields into a table, under names that clash with none of its own. There
// is a column for each field of the first input. A record that lacks one has no value there.
class KeptFields {
 public:
  KeptFields(const std::vector<Column>& own_columns, std::vector<std::string> first_input_names);

  const std::vector<std::string>& names() const { return output_names_; }

  // Has `column` fill the field wherever both have a value, unless its new name says "input_".
  void replace(const std::string& field, Column column);

  // Sets `values[column * rows + row]`. Returns whether some row has a field that has no column.
  bool fill(const Batch& batch, std::size_t first_row, std::size_t rows,
            std::span<Value> values) const;

  // Calls `visit(name, value)` for each field of the record that has no column.
  void for_each_extra(const Batch& batch, std::size_t record,
                      const std::function<void(const std::string&, const Value&)>& visit) const;

 private:
  static constexpr std::size_t kNoColumn = -1;

  bool is_in_order(std::span<const Field> fields) const;
  std::vector<std::size_t> columns_of(std::span<const Field> fields) const;

  std::vector<std::string> input_names_;
  std::vector<std::string> output_names_;
  std::unordered_set<std::string> taken_names_;  // those, and the table's own
  std::unordered_map<std::string, std::vector<std::size_t>> columns_by_name_;  // a name may repeat
  std::size_t replaced_ = kNoColumn;
  Column replacement_;
};

// For the run's first batch. Nothing unless the run keeps fields.
std::optional<KeptFields> fields_to_keep(const std::vector<Column>& own_columns,
                                         const std::optional<Column>& moved_solution,
                                         const Batch& first, const WriteOptions& options);

// For a format with fixed columns, in which such a field would be lost.
[[noreturn]] void refuse_extra_field(const Batch& batch, std::size_t record,
                                     const std::string& name);

}  // namespace bitdoku::io
