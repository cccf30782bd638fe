// What a command has to say, as rows and columns, whatever format it is then written in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/batch.hpp"

namespace bitdoku::io {

// One cell of a table. It points into its batch, and owns nothing.
class Value {
 public:
  enum class Kind : std::uint8_t {
    kNone,  // an empty field, or null
    kGrid,
    kCells,
    kPencilmarks,
    kRules,  // as JSON
    kWord,
    kText,
    kJson,
    kInteger,
    kReal,
    kBoolean,
  };

  Value() : Value(Kind::kNone, nullptr, 0) {}

  static Value grid(const Grid& grid) { return {Kind::kGrid, grid.data(), kCells}; }
  // Of a record's size, in its symbols.
  static Value cells(const Batch& batch, std::size_t record, std::span<const std::uint8_t> cells);
  static Value pencilmarks(const GeneralRecord& general) {
    return {Kind::kPencilmarks, nullptr, 0, &general};
  }
  static Value rules(const GeneralRecord& general) { return {Kind::kRules, nullptr, 0, &general}; }
  // One of our own names: letters, digits and hyphens, which no format has to escape.
  static Value word(std::string_view word) { return {Kind::kWord, word.data(), word.size()}; }
  static Value text(std::string_view text) { return {Kind::kText, text.data(), text.size()}; }
  static Value json(std::string_view json) { return {Kind::kJson, json.data(), json.size()}; }
  static Value integer(std::uint64_t number) { return {Kind::kInteger, nullptr, number}; }
  static Value real(double number);
  static Value boolean(bool truth) { return {Kind::kBoolean, nullptr, truth ? 1U : 0U}; }

  Kind kind() const { return kind_; }
  bool is_drawable() const { return kind_ == Kind::kGrid || kind_ == Kind::kCells; }
  std::span<const std::uint8_t> as_cells() const {
    return {static_cast<const std::uint8_t*>(data_), number_};
  }
  std::string_view as_text() const { return {static_cast<const char*>(data_), number_}; }
  std::uint64_t as_integer() const { return number_; }
  double as_real() const;
  const GeneralRecord* general() const { return general_; }  // of kCells, kPencilmarks and kRules

  // Unescaped, in UTF-8.
  std::string to_string(char blank) const;

 private:
  Value(Kind kind, const void* data, std::uint64_t number, const GeneralRecord* general = nullptr)
      : kind_(kind), data_(data), number_(number), general_(general) {}

  Kind kind_;
  const void* data_;
  std::uint64_t number_;  // the size of what `data_` points to, or the value itself
  const GeneralRecord* general_;
};

struct Row {
  const Batch& batch;
  std::size_t index;   // among the batch's rows
  std::size_t record;  // among its records
};

// What a column holds, for outputs whose schema is fixed before the first value is known.
enum class ColumnType : std::uint8_t {
  kText,     // any value, in UTF-8
  kGrid,     // in an array, a byte for each cell
  kInteger,  // 8 bytes
  kReal,     // 8 bytes
  kBoolean,  // 1 byte
};

struct Column {
  std::string name;
  ColumnType type = ColumnType::kText;
  // A block of rows at a time, so that the indirect call is not paid for each value.
  std::function<void(const Batch&, std::size_t first_row, std::span<Value> values)> fill;
};

std::vector<std::string> names_of(const std::vector<Column>& columns);

// `value_of` takes a Row and returns a Value. It is called from many threads.
template <class ValueOf>
Column make_row_column(std::string name, ColumnType type, ValueOf value_of) {
  return {std::move(name), type,
          [value_of = std::move(value_of)](const Batch& batch, std::size_t row,
                                           std::span<Value> values) {
            for (Value& value : values) {
              // In place: copying a value whose fields were just stored stalls the CPU.
              ::new (&value) Value(value_of(Row{batch, row, batch.record_of_row(row)}));
              ++row;
            }
          }};
}

// The same for a value that comes from the row's record: it is empty in a row that has none.
template <class ValueOf>
Column make_column(std::string name, ColumnType type, ValueOf value_of) {
  return make_row_column(std::move(name), type, [value_of = std::move(value_of)](const Row& row) {
    return row.record == Batch::kNoRecord ? Value() : value_of(row);
  });
}

struct Table {
  std::vector<Column> columns;  // all that can be asked for, besides file, line and record
  std::vector<std::string> default_columns;
  Column answer;  // the one bare value of `--to line`; where it has none, the status is written

  // Where a row is not its record's own puzzle: what --keep writes in the stored solution's field.
  std::optional<Column> moved_solution;

  // Throws Error, listing the columns that there are, if one of `names` is not among them.
  std::vector<Column> select(const std::vector<std::string>& names) const;
};

}  // namespace bitdoku::io
