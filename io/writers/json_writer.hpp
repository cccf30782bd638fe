#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include "core/bytes.hpp"

namespace bitdoku::io {

// Builds one indented JSON document, for reports. Rows of a table have their own, faster path.
//
//   JsonWriter json;
//   json.begin_object().member("records", 3).key("stages").begin_array().end().end();
class JsonWriter {
 public:
  JsonWriter& begin_object() { return begin('{', '}'); }
  JsonWriter& begin_array() { return begin('[', ']'); }
  JsonWriter& end();

  JsonWriter& key(std::string_view name);

  JsonWriter& value(std::string_view text);
  JsonWriter& value(double number);  // null unless finite
  template <std::integral Integer>
  JsonWriter& value(Integer number) {
    if constexpr (std::same_as<Integer, bool>) {
      return literal(number ? "true" : "false");
    } else {
      return literal(std::to_string(number));
    }
  }
  JsonWriter& literal(std::string_view json);  // as it is: "null", a number of any length

  template <class T>
  JsonWriter& member(std::string_view name, const T& content) {
    return key(name).value(content);
  }

  // With a final line end, once the outermost value is closed.
  std::string_view text() const { return out_.view(); }

 private:
  JsonWriter& begin(char opener, char closer);
  void start_item();
  void break_line();

  Bytes out_;
  std::string closers_;
  bool is_first_ = true;
  bool follows_key_ = false;
};

}  // namespace bitdoku::io
