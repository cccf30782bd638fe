#include "bytes/text_encoding.hpp"

#include <simdjson.h>

#include <array>

namespace bitdoku::io {
namespace {

// Where Windows-1252 differs from Latin-1: bytes 0x80 to 0x9f.
constexpr std::array<char16_t, 32> kWindows1252 = {
    0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
    0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178};

}  // namespace

bool is_utf8(std::string_view text) { return simdjson::validate_utf8(text.data(), text.size()); }

std::string_view as_utf8(std::string_view text, std::string& storage) {
  if (is_utf8(text)) return text;
  storage.clear();
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < 0x80) {
      storage += character;
      continue;
    }
    const unsigned code = byte < 0xa0 ? kWindows1252[byte - 0x80] : byte;
    if (code < 0x800) {
      storage += static_cast<char>(0xc0 | code >> 6);
    } else {
      storage += static_cast<char>(0xe0 | code >> 12);
      storage += static_cast<char>(0x80 | (code >> 6 & 0x3f));
    }
    storage += static_cast<char>(0x80 | (code & 0x3f));
  }
  return storage;
}

}  // namespace bitdoku::io
