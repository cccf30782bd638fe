#include "writers/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "bytes/text_encoding.hpp"
#include "core/error.hpp"
#include "rules/catalog.hpp"
#include "writers/columns.hpp"

namespace bitdoku::io {
namespace {

// A character for each digit of each cell: the digit where it is allowed, else a dot.
std::string spell_pencilmarks(const GeneralRecord& general) {
  const Shape& shape = general.puzzle.rules.shape;
  std::string text;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    for (int digit = 1; digit <= shape.side; ++digit) {
      const bool is_allowed = (general.puzzle.allowed(cell) >> (digit - 1) & 1) != 0;
      text += is_allowed ? general.notation.spell(digit) : ".";
    }
  }
  return text;
}

const Column* find_column(const std::vector<Column>& columns, const std::string& name) {
  const auto found = std::find_if(columns.begin(), columns.end(),
                                  [&](const Column& column) { return column.name == name; });
  return found == columns.end() ? nullptr : &*found;
}

}  // namespace

Value Value::cells(const Batch& batch, std::size_t record, std::span<const std::uint8_t> cells) {
  if (batch.kinds[record] != RecordKind::kGeneral) return {Kind::kGrid, cells.data(), kCells};
  return {Kind::kCells, cells.data(), cells.size(), &batch.general_record(record)};
}

Value Value::real(double number) {
  return {Kind::kReal, nullptr, std::bit_cast<std::uint64_t>(number)};
}

double Value::as_real() const { return std::bit_cast<double>(number_); }

std::string Value::to_string(char blank) const {
  std::string storage;
  switch (kind_) {
    case Kind::kNone: return "";
    case Kind::kGrid: return Notation().spell(as_cells(), blank);
    case Kind::kCells: return general_->notation.spell(as_cells(), blank);
    case Kind::kPencilmarks: return spell_pencilmarks(*general_);
    case Kind::kRules: return engine::rules_as_json(general_->puzzle.rules);
    case Kind::kWord:
    case Kind::kText:
    case Kind::kJson: return std::string(as_utf8(as_text(), storage));
    case Kind::kInteger: return std::to_string(number_);
    case Kind::kReal: {
      const std::string number = fmt::format("{}", as_real());
      // With its point, or a reader would take a column of 2.0 for integers.
      return number.find_first_not_of("-0123456789") == std::string::npos ? number + ".0" : number;
    }
    case Kind::kBoolean: return number_ != 0 ? "true" : "false";
  }
  return "";
}

std::vector<std::string> names_of(const std::vector<Column>& columns) {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const Column& column : columns) names.push_back(column.name);
  return names;
}

std::vector<Column> Table::select(const std::vector<std::string>& names) const {
  std::vector<Column> known = columns;
  for (Column& column : position_columns()) {
    if (find_column(columns, column.name) == nullptr) known.push_back(std::move(column));
  }

  std::vector<Column> chosen;
  for (const std::string& name : names) {
    const Column* found = find_column(known, name);
    if (found == nullptr) {
      std::string list;
      for (const Column& column : known) list += (list.empty() ? "" : ", ") + column.name;
      throw Error(fmt::format("there is no column \"{}\"; the columns are {}", name, list));
    }
    if (find_column(chosen, name) != nullptr) {
      throw Error(fmt::format("the column \"{}\" is asked for twice", name));
    }
    chosen.push_back(*found);
  }
  return chosen;
}

}  // namespace bitdoku::io
