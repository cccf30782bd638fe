#include "writers/escape.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bytes/text_encoding.hpp"

namespace bitdoku::io {
namespace {

bool is_control(char character) {
  return static_cast<unsigned char>(character) < 0x20 || character == 0x7f;
}

// Most text is printable ASCII without the two characters named. No early exit, so it vectorises.
bool is_plain(std::string_view text, char one, char other) {
  std::uint8_t special = 0;
  for (const char character : text) {
    special |= static_cast<std::uint8_t>(static_cast<signed char>(character) < 0x20) |
               static_cast<std::uint8_t>(character == one) |
               static_cast<std::uint8_t>(character == other);
  }
  return special == 0;
}

bool is_formula(std::string_view text) {
  if (text.empty() || std::string_view("=+-@\t\r").find(text[0]) == std::string_view::npos) {
    return false;
  }
  if (text[0] != '+' && text[0] != '-') return true;
  // Signed numbers, and puzzles with "-" for a blank, can call nothing.
  return text.find_first_not_of("0123456789+-.,eE% ") != std::string_view::npos;
}

}  // namespace

void append_csv_field(Bytes& out, std::string_view text, char delimiter, bool guards_formulas) {
  const bool is_guarded = guards_formulas && is_formula(text);
  if (!is_guarded && is_plain(text, delimiter, '"')) {
    out.append(text);
    return;
  }
  std::string storage;
  text = as_utf8(text, storage);
  const bool is_quoted = std::any_of(text.begin(), text.end(), [&](char character) {
    return character == delimiter || character == '"' || is_control(character);
  });
  if (is_quoted) out.append('"');
  if (is_guarded) out.append('\'');
  for (const char character : text) {
    if (character == '"') out.append('"');
    out.append(character);
  }
  if (is_quoted) out.append('"');
}

void append_json_string(Bytes& out, std::string_view text) {
  out.append('"');
  if (is_plain(text, '"', '\\')) {
    out.append(text);
  } else {
    std::string storage;
    for (const char character : as_utf8(text, storage)) {
      if (character == '\n') {
        out.append("\\n");
      } else if (is_control(character)) {
        out.append(fmt::format("\\u{:04x}", static_cast<int>(character)));
      } else {
        if (character == '"' || character == '\\') out.append('\\');
        out.append(character);
      }
    }
  }
  out.append('"');
}

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char character : printable(text)) {
    switch (character) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      case '\'': escaped += "&#39;"; break;
      default: escaped += character;
    }
  }
  return escaped;
}

std::string printable(std::string_view text) {
  std::string storage;
  std::string shown;
  for (const char character : as_utf8(text, storage)) {
    if (is_control(character)) {
      shown += fmt::format("\\x{:02x}", static_cast<int>(character));
    } else {
      shown += character;
    }
  }
  return shown;
}

}  // namespace bitdoku::io
