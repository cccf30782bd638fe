// Lines end in LF, CRLF or CR, in any mixture.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/records.hpp"

namespace bitdoku::io {

constexpr bool is_line_break(char byte) { return byte == '\n' || byte == '\r'; }
constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_letter(char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }
constexpr bool is_alphanumeric(char byte) { return is_digit(byte) || is_letter(byte); }
constexpr char to_lower(char byte) { return is_letter(byte) ? char(byte | 0x20) : byte; }
constexpr char to_upper(char byte) { return is_letter(byte) ? char(byte & ~0x20) : byte; }

inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
inline constexpr std::string_view kNoBreakSpace = "\xc2\xa0";

struct Line {
  std::string_view text;  // without its line end
  std::size_t begin = 0;
  std::size_t end = 0;  // past its line end
};

// The line that starts at `begin`. The last one need not have a line end.
Line line_at(std::string_view text, std::size_t begin);

// The length of the longest prefix of whole lines. A last CR waits, as an LF may follow it.
std::size_t whole_lines(std::string_view text, bool at_end);

std::uint32_t count_line_breaks(std::string_view text);

// The first line end of the text; LF if it has none.
std::string first_line_end(std::string_view text);

// Without the white space around it, no-break spaces, byte order marks and DOS's end mark included.
std::string_view trim(std::string_view text);

bool is_comment(std::string_view line);

// Of a line that is no part of a record.
Skip kind_of_skipped(std::string_view line);

// Whether the line has nothing but white space and delimiters.
bool is_empty_row(std::string_view line);

// Apart from letter case and the space around them.
bool is_same_name(std::string_view one, std::string_view other);

// The items of "a, b,c", without the space around them.
std::vector<std::string> split_list(std::string_view text);

// Digits and nothing else.
std::optional<std::uint64_t> whole_number(std::string_view text);

// Walks a batch's text from line to line. It puts an LF behind the text, which ends every scan.
class LineCursor {
 public:
  // Starts at `body`, the offset in the input of what follows its titles and header.
  LineCursor(Records& batch, std::size_t body);

  bool at_end() const { return at_ >= end_; }
  const char* at() const { return at_; }
  const char* end() const { return end_; }
  std::uint32_t line_breaks() const { return line_breaks_; }

  // Moves past the line end at `stop`, and returns the position of all that was passed.
  Position pass(const char* stop, std::uint32_t inner_line_breaks = 0) {
    const char* next = stop;
    if (stop != end_) next += stop[0] == '\r' && stop[1] == '\n' && stop + 1 != end_ ? 2 : 1;
    const Position passed{line_breaks_, offset_of(at_), offset_of(next)};
    line_breaks_ += inner_line_breaks + (stop != end_ ? 1 : 0);
    at_ = next;
    return passed;
  }

 private:
  std::uint32_t offset_of(const char* at) const { return static_cast<std::uint32_t>(at - begin_); }

  const char* begin_;
  const char* at_;
  const char* end_;
  std::uint32_t line_breaks_ = 0;
};

}  // namespace bitdoku::io
