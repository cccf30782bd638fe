// Finds where JSON values end, by their quotes and brackets alone. What a record holds is left to
// simdjson, in parallel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/records.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io::json {

// Of wrappers around the records, and again within a record.
inline constexpr std::size_t kDeepestNesting = 64;

enum class Ending : std::uint8_t {
  kWhole,
  kCutShort,      // the text ends first
  kOpenString,    // a line ends inside a string
  kWrongBracket,  // the outermost brackets do not match
  kNoValue,
};

struct Extent {
  std::size_t size = 0;  // as far as the scan came
  Ending ending = Ending::kWhole;
  bool may_span_lines = false;

  bool is_whole() const { return ending == Ending::kWhole; }
};

// The value that `text` starts with. A number or a word that touches the end is cut short.
Extent scan_value(std::string_view text);

// The inner loop of the serial stage. From the end of an array's element at `at`, marks off the
// strings and containers that follow it whole, and returns the end of the last.
std::size_t mark_elements(std::string_view text, std::size_t at, std::uint32_t& line_breaks,
                          RawVector<Position>& positions);

constexpr bool is_space(char byte) {
  return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}
constexpr char closer_of(char opener) { return opener == '{' ? '}' : ']'; }

constexpr std::string_view skip_space(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return text;
}
constexpr std::string_view trim_space(std::string_view text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return skip_space(text);
}

// Comments, and the fences of a Markdown code block, may stand around JSON.
constexpr bool may_start_comment(char byte) {
  return byte == '#' || byte == '%' || byte == '/' || byte == '`';
}

// Whether the value, which may be cut short, has containers more than `levels` deep.
bool is_nested_deeper(std::string_view value, std::size_t levels);

// Whether the value is an array of rows whose cells are objects, as f-puzzles writes its grid.
bool has_cell_objects(std::string_view value);

// The record's opening brackets and first key, such as `{"id"`, which its own parts seldom share.
std::string_view opening_of(std::string_view record);

struct Member {
  std::string_view key;  // with its quotes; empty in an array
  std::string_view value;
  int index = -1;
};

// The members of an object or the elements of an array, up to the first damage. The last value may
// be cut short.
class Members {
 public:
  explicit Members(std::string_view container);

  bool next(Member& member);

 private:
  std::string_view rest_;
  bool is_object_;
  int count_ = 0;
};

// Splits `"key": value`, and leaves any other text whole as the value.
Member split_member(std::string_view text);

}  // namespace bitdoku::io::json
