// simdjson, and the few liberties that real files take with JSON. Only the parsing includes
// this.
#pragma once

#include <simdjson.h>

#include <optional>

#include <string>
#include <string_view>

#include "core/bytes.hpp"

namespace bitdoku::io::json {

using Element = simdjson::dom::element;
using Array = simdjson::dom::array;
using Object = simdjson::dom::object;

// The element as a T, if it is one.
template <class T>
std::optional<T> as(Element element) {
  T value{};
  if (element.get(value) != simdjson::SUCCESS) return std::nullopt;
  return value;
}

// 5, 5.0 or "5".
std::optional<int> integer_of(Element element);

// One parsed value, which lasts until the next is parsed.
class Document {
 public:
  Document();

  // Also takes Windows-1252, integers of any length or with leading zeros (as strings), and
  // Python's NaN (as null) and Infinity (as a string).
  bool parse(std::string_view text) { return parse_padded(pad(text)); }

  // The same without a copy, for a part of some Bytes.
  bool parse_padded(std::string_view text);

  Element root() const { return root_; }
  std::string_view text() const { return text_; }  // as given, or rewritten as strict JSON
  std::string cause() const;                       // why parse() failed

 private:
  bool parse_strictly(std::string_view padded);
  std::string_view pad(std::string_view text);

  simdjson::dom::parser parser_;
  Bytes input_;
  std::string recoded_;
  std::string rewritten_;
  std::string_view text_;
  Element root_;
  simdjson::error_code error_ = simdjson::SUCCESS;
};

}  // namespace bitdoku::io::json
