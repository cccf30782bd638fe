// The compression of f-puzzles links: Pieroxy's lz-string, in its Base64 or its URL alphabet.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace bitdoku::io {

// The UTF-16 text. Nothing if the data is damaged, is cut short, or holds more than `limit` units.
std::optional<std::u16string> decompress_lz_string(std::string_view base64, std::size_t limit);

}  // namespace bitdoku::io
