// How --where and --sort compare the values of a column.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "writers/table.hpp"

namespace bitdoku::ops {

// A value as it is compared. Text that spells a number is that number.
struct Datum {
  enum class Kind : std::uint8_t { kNumber, kText, kEmpty };

  static Datum of(const io::Value& value);
  static Datum of_text(std::string_view text);

  // Bytes that sort as the values do: numbers, then text, then empty values. No key begins another.
  std::string sort_key(bool is_reversed) const;

  Kind kind = Kind::kEmpty;
  double number = 0;
  std::string text;
};

struct Condition {
  // The outcomes of a comparison, as bits.
  static constexpr unsigned kLess = 1, kEqual = 2, kGreater = 4, kUnlike = 8;

  // "clues<=18", "status = unique", or "minimal" for "minimal=true". Throws Error.
  static Condition parse(std::string_view text);

  // Throws Error if no value of a column of ours could be compared with the operand.
  void check_against(const io::Column& own_column);

  bool holds(const Datum& value) const;
  bool needs_order() const { return (accepted & kUnlike) == 0 && accepted != kEqual; }

  std::string column;
  unsigned accepted = kEqual;
  Datum operand;
};

}  // namespace bitdoku::ops
