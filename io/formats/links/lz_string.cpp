// LZW with a dictionary that starts empty. Each code is just wide enough for the next entry's
// number, and is sent lowest bit first; each character carries six bits, highest first.
//
//   0  a new character follows, in 8 bits      2  the end
//   1  the same in 16 bits                     3 and up: an entry
#include "formats/links/lz_string.hpp"

#include <bit>
#include <cstdint>
#include <vector>

namespace bitdoku::io {
namespace {

constexpr std::uint32_t kEnd = 2;
constexpr std::uint32_t kFirstEntry = 3;

class Bits {
 public:
  explicit Bits(std::string_view base64) : text_(base64) {}

  // Nothing past the end, or at a character that is not Base64.
  std::optional<std::uint32_t> take(int count) {
    constexpr std::string_view kDigits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::uint32_t number = 0;
    for (int bit = 0; bit < count; ++bit, ++taken_) {
      if (taken_ % 6 == 0) {
        const char character = taken_ / 6 < text_.size() ? text_[taken_ / 6] : '=';
        digit_ = kDigits.find(character == '-' ? '/' : character);
        if (digit_ == std::string_view::npos) return std::nullopt;
      }
      number |= (digit_ >> (5 - taken_ % 6) & 1) << bit;
    }
    return number;
  }

 private:
  std::string_view text_;
  std::size_t taken_ = 0;
  std::size_t digit_ = 0;
};

// Every entry is a stretch of the text so far, so the dictionary holds no text of its own.
struct Stretch {
  std::size_t start;
  std::size_t length;
};

}  // namespace

std::optional<std::u16string> decompress_lz_string(std::string_view base64, std::size_t limit) {
  Bits bits(base64);
  std::u16string text;
  std::vector<Stretch> entries;
  std::optional<Stretch> previous;
  while (text.size() <= limit) {
    const auto code = bits.take(static_cast<int>(std::bit_width(kFirstEntry + entries.size())));
    if (!code) break;
    if (*code == kEnd) return text;

    Stretch current = {text.size(), 1};
    if (*code < kEnd) {
      const auto character = bits.take(*code == 0 ? 8 : 16);
      if (!character) break;
      text += static_cast<char16_t>(*character);
      entries.push_back(current);
    }
    // The previous stretch and the first character of this one. The code may name this very entry.
    if (previous) entries.push_back({previous->start, previous->length + 1});
    if (*code > kEnd) {
      if (*code - kFirstEntry >= entries.size()) break;
      const Stretch source = entries[*code - kFirstEntry];
      for (std::size_t at = 0; at < source.length; ++at) text += text[source.start + at];
      current.length = source.length;
    }
    previous = current;
  }
  return std::nullopt;
}

}  // namespace bitdoku::io
