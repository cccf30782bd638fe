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

// A name that is taken gets "input_" in front, again and again. Past a few of those it gets its
// number instead, or the names of a thousand repeats would be longer than all the values.
std::string free_name(const std::string& name, std::size_t number, auto is_taken) {
  constexpr int kMostPrefixes = 8;
  std::string candidate = name;
  for (int prefixes = 0; prefixes == 0 || is_taken(candidate); ++prefixes) {
    if (prefixes == kMostPrefixes) candidate = fmt::format("{}_{}", number, name);
    candidate.insert(0, "input_");
  }
  return candidate;
}

std::span<const Field> fields_of(const Batch& batch, std::size_t record) {
  return record == Batch::kNoRecord ? std::span<const Field>() : batch.fields_of(record);
}

}  // namespace

KeptFields::KeptFields(const std::vector<Column>& own_columns,
                       std::vector<std::string> first_input_names)
    : input_names_(std::move(first_input_names)) {
  for (const Column& column : own_columns) taken_names_.insert(column.name);
  for (std::size_t column = 0; column < input_names_.size(); ++column) {
    columns_by_name_[input_names_[column]].push_back(column);
  }
  // A name that a later field has of its own is left for that one.
  const auto is_taken = [&](const std::string& name) {
    return taken_names_.contains(name) || columns_by_name_.contains(name);
  };
  for (const std::string& name : input_names_) {
    const std::size_t number = output_names_.size() + 1;
    output_names_.push_back(taken_names_.contains(name) ? free_name(name, number, is_taken) : name);
    taken_names_.insert(output_names_.back());
  }
}

void KeptFields::replace(const std::string& field, Column column) {
  const auto named = columns_by_name_.find(field);
  if (named == columns_by_name_.end() || output_names_[named->second.front()] != field) return;
  replaced_ = named->second.front();
  replacement_ = std::move(column);
}

// Nearly every record has the fields of the first, in the same order.
bool KeptFields::is_in_order(std::span<const Field> fields) const {
  const auto is_named = [](const Field& field, std::string_view name) {
    return field.name == name;
  };
  return fields.size() <= input_names_.size() &&
         std::equal(fields.begin(), fields.end(), input_names_.begin(), is_named);
}

// The second field of a name goes to the second column of that name.
std::vector<std::size_t> KeptFields::columns_of(std::span<const Field> fields) const {
  std::vector<std::size_t> columns;
  std::vector<std::size_t> repeats(input_names_.size());  // by the name's first column
  for (const Field& field : fields) {
    const auto named = columns_by_name_.find(std::string(field.name));
    columns.push_back(kNoColumn);
    if (named == columns_by_name_.end()) continue;
    const std::size_t repeat = repeats[named->second.front()]++;
    if (repeat < named->second.size()) columns.back() = named->second[repeat];
  }
  return columns;
}

bool KeptFields::fill(const Batch& batch, std::size_t first_row, std::size_t rows,
                      std::span<Value> values) const {
  std::fill_n(values.begin(), input_names_.size() * rows, Value());
  bool has_extras = false;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::span<const Field> fields = fields_of(batch, batch.record_of_row(first_row + row));
    std::vector<std::size_t> columns;
    if (!is_in_order(fields)) columns = columns_of(fields);
    for (std::size_t index = 0; index < fields.size(); ++index) {
      const std::size_t column = columns.empty() ? index : columns[index];
      if (column == kNoColumn) {
        has_extras = true;
      } else {
        ::new (&values[column * rows + row]) Value(value_of(fields[index]));
      }
    }
  }
  for (std::size_t row = 0; replaced_ != kNoColumn && row < rows; ++row) {
    Value& kept = values[replaced_ * rows + row];
    if (kept.kind() == Value::Kind::kNone || kept.as_text().empty()) continue;
    Value moved;
    replacement_.fill(batch, first_row + row, {&moved, 1});
    if (moved.kind() != Value::Kind::kNone) kept = moved;
  }
  return has_extras;
}

void KeptFields::for_each_extra(
    const Batch& batch, std::size_t record,
    const std::function<void(const std::string&, const Value&)>& visit) const {
  const std::span<const Field> fields = fields_of(batch, record);
  if (is_in_order(fields)) return;
  const std::vector<std::size_t> columns = columns_of(fields);
  std::unordered_set<std::string> extra_names;
  const auto is_taken = [&](const std::string& name) {
    return taken_names_.contains(name) || extra_names.contains(name);
  };
  for (std::size_t index = 0; index < fields.size(); ++index) {
    if (columns[index] != kNoColumn) continue;
    std::string name(fields[index].name);
    if (is_taken(name)) name = free_name(name, index + 1, is_taken);
    visit(*extra_names.insert(std::move(name)).first, value_of(fields[index]));
  }
}

std::optional<KeptFields> fields_to_keep(const std::vector<Column>& own_columns,
                                         const std::optional<Column>& moved_solution,
                                         const Batch& first, const WriteOptions& options) {
  if (!options.keeps_fields || !first.origin) return std::nullopt;
  KeptFields kept(own_columns, first.origin->field_names);
  if (moved_solution) kept.replace(first.origin->solution_field, *moved_solution);
  return kept;
}

void refuse_extra_field(const Batch& batch, std::size_t record, const std::string& name) {
  throw Error(
      fmt::format("{}:{}: --keep has no column for the field \"{}\", which the first record lacks; "
                  "--to jsonl keeps every field",
                  batch.origin->name, batch.line_of(record), printable(name)));
}

}  // namespace bitdoku::io
