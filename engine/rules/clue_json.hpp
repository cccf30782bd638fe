// Reading and writing clues as JSON, without a parser: io/json hands over a tree.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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

// Adds the clues of one constraint to some rules. Each method throws Error with a fault's cause.
class ClueReader {
 public:
  // From 1. Rows and columns 0 and side + 1 lie outside the grid.
  struct Place {
    int row = 0;
    int column = 0;
  };

  ClueReader(const Constraint& constraint, Rules& rules);

  const Constraint& constraint() const { return constraint_; }
  const Rules& rules() const { return rules_; }
  int side() const { return rules_.shape.side; }

  // "'7' is not a list of cells".
  [[noreturn]] static void reject(const Json& value, std::string_view expected);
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
  static std::optional<int> number(const Json& value);
  static std::optional<int> number_in(const Json& object);

  void add(std::vector<int> cells, std::vector<int> values = {});

 private:
  const Constraint& constraint_;
  Rules& rules_;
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
