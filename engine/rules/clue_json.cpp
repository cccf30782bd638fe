#include "rules/clue_json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/error.hpp"

namespace bitdoku::engine {
namespace {

using Type = Json::Type;

// For messages, so nothing is escaped.
std::string text_of(const Json& value) {
  if (value.type == Type::kString) return '"' + value.text + '"';
  if (value.type == Type::kList) return write_list(value.items, text_of);
  if (value.type != Type::kObject) return value.type == Type::kNull ? "null" : value.text;
  std::string text = write_list(
      value.items, [](const Json& member) { return '"' + member.key + "\":" + text_of(member); });
  text.front() = '{';
  text.back() = '}';
  return text;
}

bool names_number(std::string_view key) { return key == "sum" || key == "value" || key == "total"; }

// Takes the letter, in either case, and the number after it.
bool take_coordinate(std::string_view& name, char letter, int& number) {
  if (name.size() < 2 || (name[0] | 0x20) != letter || name[1] == '-') return false;
  const auto [end, error] = std::from_chars(name.data() + 1, name.data() + name.size(), number);
  name.remove_prefix(end - name.data());
  return error == std::errc();
}

}  // namespace

const Json* Json::find(std::string_view name) const {
  if (type != Type::kObject) return nullptr;
  const auto found = std::ranges::find(items.rbegin(), items.rend(), name, &Json::key);
  return found == items.rend() ? nullptr : &*found;
}

ClueReader::ClueReader(const Constraint& constraint, Rules& rules, int first_index)
    : constraint_(constraint),
      rules_(rules),
      first_index_(first_index),
      count_(static_cast<int>(std::ranges::count(rules.clues, &constraint, &Clue::constraint))) {}

std::string ClueReader::quote(std::string_view text) {
  constexpr std::size_t kShown = 24;
  std::string quoted = "'";
  for (const unsigned char byte : text.substr(0, kShown)) {
    quoted +=
        byte >= ' ' && byte <= '~' ? fmt::format("{:c}", byte) : fmt::format("\\x{:02x}", byte);
  }
  return quoted + (text.size() > kShown ? "'..." : "'");
}

void ClueReader::reject(const Json& value, std::string_view expected) {
  throw Error(fmt::format(
      "{} is not {}", quote(value.type == Type::kString ? value.text : text_of(value)), expected));
}

void ClueReader::fail(std::string_view cause) const {
  throw Error(fmt::format("{} {} {}", constraint_.noun, count_ + 1, cause));
}

std::span<const Json> ClueReader::list(const Json& value, std::string_view expected) {
  if (value.type != Type::kList) reject(value, expected);
  return value.items;
}

void ClueReader::expect_object(const Json& value, std::string_view expected,
                               std::initializer_list<std::string_view> keys) const {
  if (value.type != Type::kObject) reject(value, expected);
  for (const Json& member : value.items) {
    const std::string_view key = names_number(member.key) ? "value" : std::string_view(member.key);
    const bool is_colour = key.ends_with('C') || key == "color" || key == "colour";
    if (std::ranges::count(keys, key) > 0 || is_colour || key == "id" || member.is_metadata)
      continue;
    const bool has_vowel = constraint_.noun.find_first_of("aeiouX") == 0;
    throw Error(fmt::format("{} in {} {} is not supported", quote(member.key),
                            has_vowel ? "an" : "a", constraint_.noun));
  }
}

ClueReader::Place ClueReader::place(const Json& cell) {
  if (cell.type == Type::kString) {
    std::string_view name = cell.text;
    Place at;
    if (take_coordinate(name, 'r', at.row) && take_coordinate(name, 'c', at.column) &&
        name.empty()) {
      return at;
    }
  } else if (cell.type == Type::kList && cell.items.size() == 2) {
    const std::optional<int> row = cell.items[0].integer;
    const std::optional<int> column = cell.items[1].integer;
    if (row && column) return {*row, *column};
  }
  reject(cell, "a cell like \"r1c2\" or [1, 2]");
}

int ClueReader::cell(const Json& value) const {
  const auto [row, column] = place(value);
  const bool is_pair = value.type == Type::kList;
  const int first = is_pair ? first_index_ : 1;
  if (std::min(row, column) >= first && std::max(row, column) < first + side()) {
    return (row - first) * side() + column - first;
  }
  const std::string cause = fmt::format("r{0}c{1} of {2} {3} is outside the {4}x{4} grid", row,
                                        column, constraint_.noun, count_ + 1, side());
  if (is_pair && std::min(row, column) == 0) throw CountsFromZero(cause);
  throw Error(cause);
}

std::vector<int> ClueReader::cells(const Json* list) const {
  std::vector<int> cells;
  if (list != nullptr) {
    for (const Json& item : this->list(*list, "a list of cells")) cells.push_back(cell(item));
  }
  if (cells.empty()) fail("has no cells");
  if (std::ssize(cells) > 2 * std::ptrdiff_t{rules_.shape.cells()}) fail("has too many cells");
  return cells;
}

std::optional<int> ClueReader::number(const Json& value, std::string_view expected) {
  if (value.type == Type::kNull || (value.type == Type::kString && value.text.empty())) return {};
  if (value.integer < 0 || value.integer > kLargestSide * kLargestSide) reject(value, expected);
  return value.integer;
}

std::optional<int> ClueReader::number_in(const Json& object, std::string_view expected) {
  std::optional<int> found;
  for (const Json& member : object.items) {
    const std::optional<int> stated =
        names_number(member.key) ? number(member, expected) : std::nullopt;
    if (found && stated && found != stated) {
      throw Error(fmt::format("one clue has the sums {} and {}", *found, *stated));
    }
    if (stated) found = stated;
  }
  return found;
}

void ClueReader::add(std::vector<int> cells, std::vector<int> values) {
  constexpr std::size_t kMostClues = 10'000;  // a 64x64 grid has room for 8,064 dots
  if (rules_.clues.size() == kMostClues) throw Error("has more than 10,000 variant clues");
  rules_.clues.push_back({&constraint_, std::move(cells), std::move(values)});
  ++count_;
}

std::string write_cells(std::span<const int> cells, int side) {
  return write_list(cells, [&](int cell) { return '"' + cell_name(cell, side) + '"'; });
}

}  // namespace bitdoku::engine
