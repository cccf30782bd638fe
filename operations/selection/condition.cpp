#include "operations/selection/condition.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

#include "analysis/symmetry.hpp"
#include "analysis/techniques.hpp"
#include "core/error.hpp"
#include "operations/run/words.hpp"

namespace bitdoku::ops {
namespace {

// Of those that begin alike, the longer comes first.
constexpr auto kOperators = std::to_array<std::pair<std::string_view, unsigned>>({
    {"<=", Condition::kLess | Condition::kEqual},
    {">=", Condition::kGreater | Condition::kEqual},
    {"!=", Condition::kLess | Condition::kGreater | Condition::kUnlike},
    {"==", Condition::kEqual},
    {"=", Condition::kEqual},
    {"<", Condition::kLess},
    {">", Condition::kGreater},
});

constexpr std::array<std::string_view, 2> kTruthNames = {"false", "true"};

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

bool is_quoted(std::string_view text) {
  return text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
}

// Longer runs of digits are grids or identifiers, which a double would confuse.
std::optional<double> number_in(std::string_view text) {
  constexpr std::size_t kMostExactDigits = 15;
  const auto is_digit = [](char mark) { return mark >= '0' && mark <= '9'; };
  if (text.size() > kMostExactDigits && std::ranges::all_of(text, is_digit)) return std::nullopt;
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return {};
  return number;
}

// The words that a column holds, if they are known.
std::span<const std::string_view> words_of(const io::Column& column) {
  if (column.type == io::ColumnType::kBoolean) return kTruthNames;
  if (column.name == "status") return kStatusNames;
  if (column.name == "symmetry") return engine::kSymmetryNames;
  if (column.name == "technique") return engine::kTechniqueNames;
  return {};
}

}  // namespace

Datum Datum::of_text(std::string_view text) {
  text = trimmed(text);
  if (text.empty()) return {};
  if (const std::optional<double> number = number_in(text)) return {Kind::kNumber, *number};
  return {.kind = Kind::kText, .text = std::string(text)};
}

Datum Datum::of(const io::Value& value) {
  switch (value.kind()) {
    case io::Value::Kind::kNone: return {};
    case io::Value::Kind::kInteger: return {Kind::kNumber, static_cast<double>(value.as_integer())};
    case io::Value::Kind::kReal: return {Kind::kNumber, value.as_real()};
    case io::Value::Kind::kJson:
      return value.as_text() == "null" ? Datum() : of_text(value.as_text());
    default: return of_text(value.to_string('.'));
  }
}

std::string Datum::sort_key(bool is_reversed) const {
  std::string key = text + '\0';
  if (kind == Kind::kNumber) {
    // With the sign bit flipped, and the rest too if it was set, doubles sort as their bits do.
    auto bits = std::bit_cast<std::uint64_t>(number + 0.0);  // -0 is 0
    bits ^= bits >> 63 != 0 ? ~std::uint64_t{0} : std::uint64_t{1} << 63;
    key.clear();
    for (int shift = 56; shift >= 0; shift -= 8) key += static_cast<char>(bits >> shift);
  }
  if (is_reversed) {
    for (char& byte : key) byte = static_cast<char>(~byte);
  }
  return static_cast<char>(kind) + key;
}

Condition Condition::parse(std::string_view text) {
  const std::size_t at = text.find_first_of("<>=!");
  const std::string column(trimmed(text.substr(0, at)));
  if (at == std::string_view::npos && !column.empty()) {
    return {column, kEqual, Datum::of_text("true")};
  }
  for (const auto& [sign, accepted] : kOperators) {
    if (column.empty() || !text.substr(at).starts_with(sign)) continue;
    const std::string_view operand = trimmed(text.substr(at + sign.size()));
    if (!is_quoted(operand) && operand.find_first_of("<>=") != std::string_view::npos) break;
    const Condition condition = {
        column, accepted,
        Datum::of_text(is_quoted(operand) ? operand.substr(1, operand.size() - 2) : operand)};
    if (condition.operand.kind != Datum::Kind::kEmpty || !condition.needs_order()) return condition;
  }
  throw Error(fmt::format(
      "\"{}\" is not one condition, like clues<=18 or status=unique; give each its own --where",
      text));
}

void Condition::check_against(const io::Column& own_column) {
  if (operand.kind == Datum::Kind::kEmpty) return;
  const io::ColumnType type = own_column.type;
  if (type == io::ColumnType::kInteger || type == io::ColumnType::kReal) {
    if (operand.kind == Datum::Kind::kNumber) return;
    throw Error(fmt::format("{} is a number, and \"{}\" is not", column, operand.text));
  }
  if (type == io::ColumnType::kGrid) {
    if (operand.text.size() == kCells) std::ranges::replace(operand.text, '0', '.');
    return;
  }
  if (needs_order()) throw Error(fmt::format("compare {} with = or !=: it has no order", column));
  if (words_of(own_column).empty()) return;
  const bool is_number = operand.kind == Datum::Kind::kNumber;
  parse_choice(is_number ? fmt::format("{}", operand.number) : operand.text, words_of(own_column));
}

bool Condition::holds(const Datum& value) const {
  if (value.kind != operand.kind) return (accepted & kUnlike) != 0;
  const std::partial_ordering order = value.kind == Datum::Kind::kNumber
                                          ? value.number <=> operand.number
                                          : value.text <=> operand.text;
  return (accepted & (std::is_lt(order) ? kLess : std::is_gt(order) ? kGreater : kEqual)) != 0;
}

}  // namespace bitdoku::ops
