// simdjson, and the few liberties that real files take with JSON. Only io/json's parsing includes
// this.
#pragma once

#include <simdjson.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/bytes.hpp"

namespace bitdoku::json {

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
  // Python's NaN and Infinity (as null).
  bool parse(std::string_view text);

  Element root() const { return root_; }
  std::string_view text() const { return text_; }  // as given, or rewritten as strict JSON
  std::string cause() const;                       // why parse() failed

  // Parses each text, and calls `take(index, is_parsed)`.
  template <class Take>
  void parse_each(std::span<const std::string_view> texts, Take take) {
    for (std::size_t next = 0; next < texts.size();) {
      const std::size_t end = next + join(texts.subspan(next));
      // One pass over many records is the faster, but can run a damaged one into the next. So it
      // counts only while each value fills exactly its own text.
      simdjson::dom::document_stream run;
      if (end > next + 1 && parser_.parse_many(input_.data(), input_.size(), kRunSize).get(run) ==
                                simdjson::SUCCESS) {
        for (auto value = run.begin(); next < end && value != run.end(); ++value, ++next) {
          text_ = texts[next];
          if ((*value).get(root_) != simdjson::SUCCESS) break;
          if (value.source().size() != text_.size()) break;
          take(next, true);
        }
      }
      for (; next < end; ++next) take(next, parse(texts[next]));
    }
  }

 private:
  static constexpr std::size_t kRunSize = 16 << 10;  // with its index, stays in the nearest caches

  // Copies the first texts into `input_`, a line each. Returns how many to parse next, at least
  // one.
  std::size_t join(std::span<const std::string_view> texts);
  bool parse_strictly(std::string_view text);

  simdjson::dom::parser parser_;
  Bytes input_;
  std::string recoded_;
  std::string rewritten_;
  std::string_view text_;
  Element root_;
  simdjson::error_code error_ = simdjson::SUCCESS;
};

}  // namespace bitdoku::json
