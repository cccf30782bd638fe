#include "core/notation.hpp"

namespace bitdoku {

std::string Notation::spell(int digit) const {
  return symbols.empty() ? std::to_string(digit) : std::string(1, symbols[digit - 1]);
}

std::string Notation::spell(std::span<const std::uint8_t> cells, char blank) const {
  if (symbols.find(blank) != std::string::npos) blank = '.';
  std::string text;
  for (const std::uint8_t digit : cells) {
    if (symbols.empty() && !text.empty()) text += ' ';
    text += digit == 0 ? std::string(1, blank) : spell(digit);
  }
  return text;
}

}  // namespace bitdoku
