#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace bitdoku {

// How an input spells its digits, so that answers and messages come back in the same symbols.
struct Notation {
  // The character for each digit, lowest first. Empty: decimal numbers, with spaces between them.
  std::string symbols = "123456789";

  // Whether each digit is written as its own character, "1" to "9".
  bool is_digits() const {
    return !symbols.empty() && std::string_view("123456789").starts_with(symbols);
  }

  std::string spell(int digit) const;

  // A blank that is itself one of the symbols is written as '.'.
  std::string spell(std::span<const std::uint8_t> cells, char blank = '.') const;
};

}  // namespace bitdoku
