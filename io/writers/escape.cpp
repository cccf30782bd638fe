#include "writers/escape.hpp"

#include <fmt/core.h>

#include <optional>

#include "bytes/text_encoding.hpp"

namespace bitdoku::io {
namespace {

// The control character that UTF-8 text starts with. Those from U+0080 to U+009F take two bytes,
// and terminals obey them too.
std::optional<int> control_at(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  if (first < 0x20 || first == 0x7f) return first;
  const auto second = static_cast<unsigned char>(first == 0xc2 ? text[1] : 0xff);
  return second < 0xa0 ? std::optional<int>(second) : std::nullopt;
}

// Visits a text's control characters by their code, and all its other bytes, as UTF-8.
void for_each_character(std::string_view text, auto on_control, auto on_byte) {
  std::string storage;
  for (text = as_utf8(text, storage); !text.empty(); text.remove_prefix(1)) {
    if (const std::optional<int> code = control_at(text)) {
      on_control(*code);
      if (*code >= 0x80) text.remove_prefix(1);
    } else {
      on_byte(text[0]);
    }
  }
}

bool is_formula(std::string_view text) {
  if (!may_be_formula(text)) return false;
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
  bool is_quoted = text.find(delimiter) != std::string_view::npos;
  for_each_character(
      text, [&](int) { is_quoted = true; }, [&](char byte) { is_quoted |= byte == '"'; });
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
    for_each_character(
        text, [&](int code) { out.append(code == '\n' ? "\\n" : fmt::format("\\u{:04x}", code)); },
        [&](char byte) {
          if (byte == '"' || byte == '\\') out.append('\\');
          out.append(byte);
        });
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
  std::string shown;
  for_each_character(
      text, [&](int code) { shown += fmt::format("\\x{:02x}", code); },
      [&](char byte) { shown += byte; });
  return shown;
}

}  // namespace bitdoku::io
