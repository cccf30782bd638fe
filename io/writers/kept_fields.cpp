#include "writers/kept_fields.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "writers/escape.hpp"

namespace bitdoku::io {
namespace {

Value value_of(const Field& field) {
  return field.is_json ? Value::json(field.value) : Value::text(field.value);
}

// `others` are names that their own fields will want.
std::string free_name(std::string name, const std::vector<std::string>& taken,
                      const std::vector<std::string>& others) {
  const auto is_in = [&](const auto& names) {
    return std::find(names.begin(), names.end(), name) != names.end();
  };
  if (!is_in(taken)) return name;
  do {
    name.insert(0, "input_");
  } while (is_in(taken) || is_in(others));
  return name;
}

// A header may hold a name twice; `repeat` says which of them is meant.
const Field* find_field(std::span<const Field> fields, std::string_view name,
                        std::ptrdiff_t repeat) {
  for (const Field& field : fields) {
    if (field.name == name && repeat-- == 0) return &field;
  }
  return nullptr;
}

}  // namespace

KeptFields::KeptFields(const std::vector<Column>& own_columns,
                       std::vector<std::string> first_input_names)
    : input_names_(std::move(first_input_names)) {
  for (const Column& column : own_columns) output_names_.push_back(column.name);
  for (const std::string& name : input_names_) {
    output_names_.push_back(free_name(name, output_names_, input_names_));
  }
}

std::vector<Column> KeptFields::columns() const {
  std::vector<Column> columns;
  auto output_name = output_names_.end() - std::ssize(input_names_);
  for (auto input = input_names_.begin(); input != input_names_.end(); ++input, ++output_name) {
    const std::ptrdiff_t repeat = std::count(input_names_.begin(), input, *input);
    columns.push_back(
        make_column(*output_name, ColumnType::kText, [name = *input, repeat](const Row& row) {
          const Field* field = find_field(row.batch.fields_of(row.record), name, repeat);
          return field != nullptr ? value_of(*field) : Value();
        }));
  }
  return columns;
}

void KeptFields::for_each_extra(
    const Batch& batch, std::size_t record,
    const std::function<void(const std::string&, const Value&)>& visit) const {
  const std::span<const Field> fields = batch.fields_of(record);
  const auto is_named = [](const Field& field, const std::string& name) {
    return field.name == name;
  };
  if (fields.size() <= input_names_.size() &&
      std::equal(fields.begin(), fields.end(), input_names_.begin(), is_named)) {
    return;
  }

  std::vector<std::string> unmatched = input_names_;
  std::vector<std::string> taken = output_names_;
  for (const Field& field : fields) {
    const auto column = std::find(unmatched.begin(), unmatched.end(), field.name);
    if (column != unmatched.end()) {
      unmatched.erase(column);
    } else {
      taken.push_back(free_name(std::string(field.name), taken, {}));
      visit(taken.back(), value_of(field));
    }
  }
}

std::optional<KeptFields> add_kept_columns(std::vector<Column>& columns, const Batch& first,
                                           const WriteOptions& options) {
  if (!options.keeps_fields || !first.origin) return std::nullopt;
  KeptFields kept(columns, first.origin->field_names);
  for (Column& column : kept.columns()) columns.push_back(std::move(column));
  return kept;
}

void refuse_extra_field(const Batch& batch, std::size_t record, const std::string& name) {
  throw Error(
      fmt::format("{}:{}: --keep has no column for the field \"{}\", which the first record lacks; "
                  "--to jsonl keeps every field",
                  batch.origin->name, batch.line_of(record), printable(name)));
}

}  // namespace bitdoku::io
