#include "formats/json/grid_value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cells/cell_text.hpp"
#include "cells/lines.hpp"
#include "formats/json/scanner.hpp"

namespace bitdoku::io::json {
namespace {

constexpr std::size_t kLongestSymbol = 2;
constexpr std::size_t kMostCells = kLargestSide * kLargestSide;

// Stops at the first cell for which `visit` is false. The rows are known to be arrays.
template <class Visit>
bool all_cells(Array array, bool has_rows, Visit visit) {
  const auto all_in = [&](Array cells) {
    for (const Element cell : cells) {
      if (!visit(cell)) return false;
    }
    return true;
  };
  if (!has_rows) return all_in(array);
  for (const Element row : array) {
    if (!all_in(row.get_array().value_unsafe())) return false;
  }
  return true;
}

// The 5 of {"val": 5}. With more members, it may be a player's entry or stand in another place.
Element unwrapped(Element cell) {
  constexpr std::string_view kNames = " v val value digit number num ";
  const auto object = as<Object>(cell);
  if (!object || object->size() != 1) return cell;
  const auto [key, value] = *object->begin();
  return is_among(key, kNames) ? value : cell;
}

bool is_row_string(Element element) {
  return as<std::string_view>(element).value_or("").size() > kLongestSymbol;
}

}  // namespace

bool GridValue::read(Element value) {
  has_digits_ = false;
  side_ = 0;
  if (value.get(text_) == simdjson::SUCCESS) return true;
  if (const auto array = as<Array>(value)) return read_array(*array);
  if (value.is_number()) {
    text_ = spelled_ = simdjson::minify(value);
    return true;
  }
  return fail(fmt::format("{} in place of a grid",
                          value.is_object() ? "an object" : simdjson::minify(value)));
}

std::string_view GridValue::text() {
  if (!has_digits_) return text_;
  spelled_.clear();
  for (const int digit : digits_) {
    if (!spelled_.empty()) spelled_ += ' ';
    spelled_ += digit == 0 ? "." : std::to_string(digit);
  }
  return spelled_;
}

bool GridValue::read_array(Array array) {
  const std::size_t size = array.size();
  if (size == 0) return fail("an empty array in place of a grid");
  const Element first = *array.begin();
  if (size <= kLargestSide && is_row_string(first)) return read_row_strings(array);

  const bool has_rows = first.is_array();
  if ((has_rows ? size * size : size) > kMostCells) {
    return fail(fmt::format("{} {} are too many for a grid", size, has_rows ? "rows" : "cells"));
  }
  if (has_rows) {
    int number = 1;
    for (const Element element : array) {
      const auto row = as<Array>(element);
      if (!row) return fail(fmt::format("row {} is not an array", number));
      if (row->size() != size) {
        return fail(fmt::format("row {} of {} has {} cells{}", number, size, row->size(),
                                number == 1 && row->size() == 3 && size > kSide
                                    ? "; a list of the givens' places is not read"
                                    : ""));
      }
      ++number;
    }
  }
  digits_.resize(has_rows ? size * size : size);
  side_ = static_cast<int>(has_rows ? size : static_cast<std::size_t>(std::sqrt(size)));
  has_digits_ = read_digits(array, has_rows);
  return has_digits_ || read_characters(array, has_rows) || read_symbols(array, has_rows);
}

bool GridValue::read_row_strings(Array rows) {
  spelled_.clear();
  int number = 1;
  for (const Element element : rows) {
    const auto row = as<std::string_view>(element);
    if (!row) return fail(fmt::format("row {} is not a string", number));
    const bool is_packed = row->find_first_of(" ,|+") == std::string_view::npos &&
                           row->find_first_not_of('-') != std::string_view::npos;
    if (is_packed && row->size() != rows.size()) {
      return fail(fmt::format("row {} of {} has {} cells", number, rows.size(), row->size()));
    }
    if (number++ > 1) spelled_ += '\n';
    spelled_ += *row;
  }
  text_ = spelled_;
  return true;
}

bool GridValue::read_digits(Array array, bool has_rows) {
  int* digit = digits_.data();
  std::size_t other_blanks = 0;
  const bool are_numbers = all_cells(array, has_rows, [&](Element cell) {
    std::int64_t number = 0;
    if (cell.get(number) == simdjson::SUCCESS && number >= 0 && number <= kLargestSide) [[likely]] {
      *digit++ = static_cast<int>(number);
      return true;
    }
    if (cell.is_string()) return false;
    const std::optional<int> whole = cell.is_null() ? kBlankNumber : integer_of(cell);
    if (!whole || *whole < kBlankNumber) return false;
    other_blanks += *whole == kBlankNumber ? 1 : 0;
    *digit++ = std::max(*whole, 0);
    return true;
  });
  // Beside another kind of blank, 0 may be a value. The input's spelling decides.
  return are_numbers &&
         (other_blanks == 0 ||
          other_blanks == static_cast<std::size_t>(std::count(digits_.begin(), digits_.end(), 0)));
}

bool GridValue::read_characters(Array array, bool has_rows) {
  spelled_.resize(digits_.size());
  text_ = spelled_;
  return all_cells(array, has_rows, [out = spelled_.data()](Element cell) mutable {
    std::string_view symbol;
    if (cell.get(symbol) != simdjson::SUCCESS || symbol.size() > 1) return false;
    const char character = *symbol.data();  // simdjson ends a string with a zero
    *out++ = character == 0 || is_space(character) ? '.' : character;
    return true;
  });
}

bool GridValue::read_symbols(Array array, bool has_rows) {
  spelled_.clear();
  std::size_t cells = 0;
  const bool is_read = all_cells(array, has_rows, [&](Element cell) {
    ++cells;
    if (!add_symbol(unwrapped(cell))) return false;
    spelled_ += ' ';
    return true;
  });
  if (!is_read) return fail(fmt::format("cell {} is not a digit, a symbol or a blank", cells));

  spelled_.pop_back();
  if (spelled_.size() < 2 * cells) {  // a character each: packed, they are read faster
    for (std::size_t cell = 0; cell < cells; ++cell) spelled_[cell] = spelled_[2 * cell];
    spelled_.resize(cells);
  }
  text_ = spelled_;
  return true;
}

bool GridValue::add_symbol(Element cell) {
  if (const auto string = as<std::string_view>(cell)) {
    const std::string_view symbol = trim_space(*string);
    if (symbol.size() > kLongestSymbol) return false;
    if (symbol.size() == kLongestSymbol && symbol != "-1") {
      spelled_ += symbol;
      return is_digit(symbol[0]) && is_digit(symbol[1]);
    }
    spelled_ += symbol.size() == 1 ? symbol[0] : '.';
    return true;
  }
  const std::optional<int> number = cell.is_null() ? kBlankNumber : integer_of(cell);
  if (!number || *number < kBlankNumber) return false;
  spelled_ += *number == kBlankNumber ? "." : std::to_string(*number);
  return true;
}

bool GridValue::fail(std::string cause) {
  cause_ = std::move(cause);
  return false;
}

}  // namespace bitdoku::io::json
