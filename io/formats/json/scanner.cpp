#include "formats/json/scanner.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>

#include "bytes/wide_vectors.hpp"
#include "cells/byte_vectors.hpp"
#include "cells/lines.hpp"
#include "records/reader.hpp"

namespace bitdoku::io::json {
namespace {

using SignedVector = std::int8_t __attribute__((vector_size(16)));

constexpr auto kQuotes = [](ByteVector bytes) { return bytes == '"'; };
constexpr auto kBackslashes = [](ByteVector bytes) { return bytes == '\\'; };
constexpr auto kLineBreaks = [](ByteVector bytes) { return (bytes == '\n') | (bytes == '\r'); };

// Line breaks in one comparison, along with some bytes that are rare in puzzle files.
constexpr auto kLowBytes = [](ByteVector bytes) { return SignedVector(bytes) <= '\r'; };

// [ \ ] are 0x5b to 0x5d and { | } are 0x7b to 0x7d. Adding 2 makes them the highest signed bytes.
constexpr auto kMarks = [](ByteVector bytes) { return SignedVector((bytes | 0x20) + 2) > 0x7c; };

constexpr std::size_t kBlockSize = 64;

// A bit for each byte of the block for which `test`, a comparison of a vector, holds.
std::uint64_t bits_where(const char* block, auto test) {
  const auto part = [&](int at) { return bits_of(test(load_vector(block + at))) << at; };
  return part(0) | part(16) | part(32) | part(48);
}

// Bit i is the parity of bits 0 to i. Of the quotes, that gives the bytes inside strings:
//
//   text    {"ab": "c"}
//   quotes  .1..1..1.1.
//   parity  .111...11..
constexpr std::uint64_t running_parity(std::uint64_t bits) {
#pragma GCC unroll 6
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

// What every block is searched for.
struct Masks {
  std::uint64_t marks;
  std::uint64_t low;
  std::uint64_t quotes;
  std::uint64_t parity;  // of the quotes
};

Masks masks_of(const char* bytes) {
  const std::uint64_t quotes = bits_where(bytes, kQuotes);
  return {bits_where(bytes, kMarks), bits_where(bytes, kLowBytes), quotes, running_parity(quotes)};
}

#ifdef BITDOKU_WIDE
// The same in half the steps. A carry-less product with all ones is the running parity.
BITDOKU_WIDE Masks wide_masks_of(const char* bytes) {
  using Wide = std::int8_t __attribute__((vector_size(32)));
  using UnsignedWide = std::uint8_t __attribute__((vector_size(32)));
  Masks masks{};
  for (const int at : {0, 32}) {
    const auto part = Wide(load_wide(bytes + at));
    const Wide marks = Wide(UnsignedWide(part | 0x20) + 2) > 0x7c;
    masks.marks |= std::uint64_t{unsigned(_mm256_movemask_epi8(__m256i(marks)))} << at;
    masks.low |= std::uint64_t{unsigned(_mm256_movemask_epi8(__m256i(part < '\r' + 1)))} << at;
    masks.quotes |= std::uint64_t{unsigned(_mm256_movemask_epi8(__m256i(part == '"')))} << at;
  }
  const __m128i quotes = _mm_cvtsi64_si128(static_cast<long long>(masks.quotes));
  masks.parity = _mm_cvtsi128_si64(_mm_clmulepi64_si128(quotes, _mm_set1_epi8(-1), 0));
  return masks;
}
#endif

// What a mark does to the depth, by its two lowest bits:  \ |   ] }       [ {
constexpr std::array<std::ptrdiff_t, 4> kDepthChange = {0, -1, 0, 1};

// Follows a string or a container from its first byte, a block at a time.
class BlockScan {
 public:
  explicit BlockScan(char opener) : opener_(opener) {}

  // The extent within this block, if the value ends here.
  std::optional<Extent> step(const char* bytes, Masks masks) {
    auto [marks, low, quotes, strings] = masks;
    strings ^= in_string_;
    std::uint64_t open_lines = 0;
    if ((((marks | low) & strings) | first_is_escaped_) != 0) [[unlikely]] {
      quotes &= ~escaped(bits_where(bytes, kBackslashes));
      strings = running_parity(quotes) ^ in_string_;
      open_lines = bits_where(bytes, kLineBreaks) & strings;
    }
    const std::uint64_t sound = (open_lines & -open_lines) - 1;  // the bytes before the first
    const std::uint64_t outside = ~strings & sound;

    const std::uint64_t last =
        opener_ == '"' ? quotes & outside : closing_bracket(bytes, marks & outside);
    if (last != 0) {
      const auto at = static_cast<std::size_t>(std::countr_zero(last));
      const bool matches = opener_ == '"' || bytes[at] == closer_of(opener_);
      return Extent{at + 1, matches ? Ending::kWhole : Ending::kWrongBracket,
                    (low_bytes_ | (low & (last ^ (last - 1)))) != 0};
    }
    if (open_lines != 0) {
      return Extent{static_cast<std::size_t>(std::countr_zero(open_lines)), Ending::kOpenString};
    }
    low_bytes_ |= low;
    in_string_ = -(strings >> 63);
    return std::nullopt;
  }

 private:
  // The marks from the one that closes the value on; none if it stays open.
  std::uint64_t closing_bracket(const char* bytes, std::uint64_t marks) {
    for (; marks != 0; marks &= marks - 1) {
      depth_ += kDepthChange[bytes[std::countr_zero(marks)] & 3];
      if (depth_ == 0) break;
    }
    return marks;
  }

  std::uint64_t escaped(std::uint64_t backslashes) {
    std::uint64_t bytes = first_is_escaped_;
    first_is_escaped_ = 0;
    while ((backslashes &= ~bytes) != 0) {
      const std::uint64_t backslash = backslashes & -backslashes;
      bytes |= backslash << 1;
      first_is_escaped_ = backslash >> 63;
      backslashes ^= backslash;
    }
    return bytes;
  }

  char opener_;
  std::ptrdiff_t depth_ = 0;
  std::uint64_t in_string_ = 0;  // all bits or none
  std::uint64_t first_is_escaped_ = 0;
  std::uint64_t low_bytes_ = 0;
};

template <auto MasksOf>
Extent scan_blocks(std::string_view text) {
  BlockScan scan(text.front());
  std::array<char, kBlockSize> tail;
  for (std::size_t at = 0; at < text.size(); at += kBlockSize) {
    const char* bytes = text.data() + at;
    if (text.size() - at < kBlockSize) [[unlikely]] {
      tail.fill(' ');
      text.copy(tail.data(), tail.size(), at);
      bytes = tail.data();
    }
    if (std::optional<Extent> extent = scan.step(bytes, MasksOf(bytes))) {
      extent->size += at;
      return *extent;
    }
  }
  return {text.size(), Ending::kCutShort};
}

template <auto MasksOf>
std::size_t mark_with(std::string_view text, std::size_t at, std::uint32_t& line_breaks,
                      RawVector<Position>& positions) {
  std::uint32_t line = line_breaks;
  while (true) {
    std::size_t begin = at + 1;
    if (begin >= text.size() || text[at] != ',') return at;
    for (; begin < text.size() && is_space(text[begin]); ++begin) {
      line += text[begin] == '\r' || (text[begin] == '\n' && text[begin - 1] != '\r') ? 1 : 0;
    }
    const std::string_view rest = text.substr(begin, kLargestRecord);
    if (!rest.starts_with('"') && !is_container(rest)) return at;
    const Extent extent = scan_blocks<MasksOf>(rest);
    if (!extent.is_whole()) return at;
    at = begin + extent.size;
    positions.push_back({line, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(at)});
    if (extent.may_span_lines) line += count_line_breaks(rest.substr(0, extent.size));
    line_breaks = line;
  }
}

#ifdef BITDOKU_WIDE
// clang would flatten this into a caller that lacks its instructions.
BITDOKU_WIDE [[gnu::flatten, gnu::noinline]] std::size_t mark_wide(std::string_view text,
                                                                   std::size_t at,
                                                                   std::uint32_t& line_breaks,
                                                                   RawVector<Position>& positions) {
  return mark_with<wide_masks_of>(text, at, line_breaks, positions);
}
#endif

constexpr bool ends_word(char byte) {
  return is_space(byte) || byte == ',' || byte == ':' || byte == '"' || (byte | 0x20) == '{' ||
         (byte | 0x20) == '}';
}

}  // namespace

[[gnu::flatten]] Extent scan_value(std::string_view text) {
  if (text.starts_with('"') || is_container(text)) return scan_blocks<masks_of>(text);
  const auto size =
      static_cast<std::size_t>(std::find_if(text.begin(), text.end(), ends_word) - text.begin());
  if (size == text.size()) return {size, Ending::kCutShort};
  return {size, size == 0 ? Ending::kNoValue : Ending::kWhole};
}

[[gnu::flatten]] std::size_t mark_elements(std::string_view text, std::size_t at,
                                           std::uint32_t& line_breaks,
                                           RawVector<Position>& positions) {
#ifdef BITDOKU_WIDE
  if (has_wide_vectors()) return mark_wide(text, at, line_breaks, positions);
#endif
  return mark_with<masks_of>(text, at, line_breaks, positions);
}

bool is_nested_deeper(std::string_view value, std::size_t levels) {
  std::ptrdiff_t depth = 0;
  for (std::size_t at = 0; at < value.size() && std::cmp_less_equal(depth, levels); ++at) {
    const char byte = value[at];
    if (byte == '"') at += std::max<std::size_t>(scan_value(value.substr(at)).size, 1) - 1;
    depth += (byte == '[' || byte == '{' ? 1 : 0) - (byte == ']' || byte == '}' ? 1 : 0);
  }
  return std::cmp_greater(depth, levels);
}

std::string_view opening_of(std::string_view record) {
  constexpr std::size_t kLongestOpening = 64;
  std::size_t size = std::min(record.find_first_not_of("[{ \t\r\n"), record.size());
  if (trim_space(record.substr(0, size)).ends_with('{'))
    size += scan_value(record.substr(size)).size;
  return record.substr(0, std::clamp<std::size_t>(size, 1, kLongestOpening));
}

bool has_cell_objects(std::string_view value) {
  Member row;
  Member cell;
  return value.starts_with('[') && Members(value).next(row) && row.value.starts_with('[') &&
         Members(row.value).next(cell) && cell.value.starts_with('{');
}

Members::Members(std::string_view container)
    : rest_(is_container(container) ? container.substr(1) : std::string_view()),
      is_object_(container.starts_with('{')) {}

bool Members::next(Member& member) {
  member = is_object_ ? split_member(skip_space(rest_)) : Member{.value = skip_space(rest_)};
  const Extent extent = scan_value(member.value);
  if (extent.size == 0 || member.key.empty() == is_object_) return false;

  rest_ = skip_space(member.value.substr(extent.size));
  rest_ = extent.is_whole() && rest_.starts_with(',') ? rest_.substr(1) : std::string_view();
  member.value = member.value.substr(0, extent.size);
  member.index = count_++;
  return true;
}

Member split_member(std::string_view text) {
  if (!text.starts_with('"')) return {.value = text};
  const Extent key = scan_value(text);
  const std::string_view rest = skip_space(text.substr(key.size));
  if (!key.is_whole() || !rest.starts_with(':')) return {.value = text};
  return {text.substr(0, key.size), skip_space(rest.substr(1))};
}

}  // namespace bitdoku::io::json
