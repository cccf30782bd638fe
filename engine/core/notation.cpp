#include "core/notation.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace bitdoku {
namespace {

// For each number of up to two digits: its characters, a space, and last how many those are.
using Word = std::array<char, 4>;
constexpr std::array<Word, 100> kWords = [] {
  std::array<Word, 100> words{};
  for (int number = 0; number < 100; ++number) {
    const char tens = '0' + number / 10, ones = '0' + number % 10;
    words[number] = number < 10 ? Word{ones, ' ', ' ', 2} : Word{tens, ones, ' ', 3};
  }
  return words;
}();

std::string spell_numbers(std::span<const std::uint8_t> cells, char blank) {
  std::array<Word, 100> words = kWords;
  words[0][0] = blank;
  std::string text(3 * cells.size() + 1, ' ');
  char* out = text.data();
  for (const std::uint8_t digit : cells) {
    std::memcpy(out, words[digit].data(), sizeof(Word));
    out += words[digit].back();
  }
  text.resize(cells.empty() ? 0 : out - 1 - text.data());
  return text;
}

}  // namespace

std::string Notation::spell(int digit) const {
  return symbols.empty() ? std::to_string(digit) : std::string(1, symbols[digit - 1]);
}

std::string Notation::spell(std::span<const std::uint8_t> cells, char blank) const {
  if (symbols.find(blank) != std::string::npos) blank = '.';
  if (symbols.empty()) return spell_numbers(cells, blank);
  const std::string characters = blank + symbols;
  std::string text(cells.size(), blank);
  std::ranges::transform(cells, text.begin(), [&](int digit) { return characters[digit]; });
  return text;
}

}  // namespace bitdoku
