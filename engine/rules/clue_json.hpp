// Reading and writing clues as JSON, without a parser: io/json hands over a tree.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "rules/constraint.hpp"

namespace bitdoku::engine {

struct Json {
  enum class Type : std::uint8_t { kNull, kLiteral, kString, kList, kObject };

  Type type = Type::kNull;
  std::string key;             // if it is a member of an object
  std::string text;            // of a string, a number, true or false
  std::optional<int> integer;  // 5, 5.0 or "5"
  std::vector<Json> items;     // of a list or an object
  bool is_metadata = false;    // its key, such as "title", says that it changes no rule

  const Json* find(std::string_view name) const;
};

// Thrown for a cell like [0, 3], which shows that its puzzle counts from 0.
struct CountsFromZero : Error {
  using Error::Error;
};

// Adds the clues of one constraint to some rules. Each method throws Error with a fault's cause.
class ClueReader {
 public:
  // From 1. Rows and columns 0 and side + 1 lie outside the grid.
  struct Place {
    int row = 0;
    int column = 0;
  };

  // `first_index` is that of the first row and column in cells like [1, 2].
  ClueReader(const Constraint& constraint, Rules& rules, int first_index = 1);

  const Constraint& constraint() const { return constraint_; }
  const Rules& rules() const { return rules_; }
  int side() const { return rules_.shape.side; }

  // "'7' is not a list of cells".
  [[noreturn]] static void reject(const Json& value, std::string_view expected);
  // "arrow 2 has no bulb", for the cause "has no bulb".
  [[noreturn]] void fail(std::string_view cause) const;
  static std::string quote(std::string_view text);

  static std::span<const Json> list(const Json& value, std::string_view expected);

  // The value must be an object with only these members, besides colours and metadata. "value"
  // stands for "sum" and "total" too.
  void expect_object(const Json& value, std::string_view expected,
                     std::initializer_list<std::string_view> keys) const;

  static Place place(const Json& cell);  // "r1c2" or [1, 2]
  int cell(const Json& value) const;
  std::vector<int> cells(const Json* list) const;  // at least one

  // Nothing where it is left open. The second looks under "sum", "value" and "total".
  static std::optional<int> number(const Json& value, std::string_view expected = "a sum");
  static std::optional<int> number_in(const Json& object, std::string_view expected = "a sum");

  void add(std::vector<int> cells, std::vector<int> values = {});
  void remove_boxes() { rules_.shape = Shape::latin(side()); }

 private:
  const Constraint& constraint_;
  Rules& rules_;
  int first_index_;
  int count_;  // of the constraint's clues so far
};

// ["r1c1","r1c2"]
std::string write_cells(std::span<const int> cells, int side);

// A list of what `write_one` makes of each item.
std::string write_list(const auto& items, const auto& write_one) {
  std::string json;
  for (const auto& item : items) json.append(json.empty() ? "" : ",").append(write_one(item));
  return '[' + json + ']';
}

}  // namespace bitdoku::engine
