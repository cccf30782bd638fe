// Users' text stays text, wherever it is written. Each of these takes UTF-8 or Windows-1252 and
// gives UTF-8.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/bytes.hpp"

namespace bitdoku::io {

// Most text is printable ASCII without the two characters named. No early exit, so it vectorises.
inline bool is_plain(std::string_view text, char one, char other) {
  std::uint8_t special = 0;
  for (const char character : text) {
    special |= static_cast<std::uint8_t>(static_cast<signed char>(character) < 0x20) |
               static_cast<std::uint8_t>(character == one) |
               static_cast<std::uint8_t>(character == other);
  }
  return special == 0;
}

inline bool may_be_formula(std::string_view text) {
  const char first = text.empty() ? ' ' : text[0];
  return first == '=' || first == '+' || first == '-' || first == '@' || first == '\t' ||
         first == '\r';
}

// Quoted where it has to be. With `guards_formulas`, what a spreadsheet would run as a formula gets
// an apostrophe in front.
void append_csv_field(Bytes& out, std::string_view text, char delimiter, bool guards_formulas);

// With its quotes.
void append_json_string(Bytes& out, std::string_view text);

// For HTML and SVG, in elements and in quoted attributes.
std::string escape_markup(std::string_view text);

// For a terminal, on one line: control characters are spelled out.
std::string printable(std::string_view text);

}  // namespace bitdoku::io
