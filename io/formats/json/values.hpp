// What a piece of JSON text holds, for code that does without simdjson's header.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bitdoku::io::json {

bool is_valid(std::string_view value);

// The content of a string, given with its quotes. An invalid one only loses them.
std::string unquote(std::string_view string);

// The value without white space between its tokens.
std::string minify(std::string_view value);

// The cells of a string, a long number or an array, as the text formats spell them.
std::optional<std::string> cell_text(std::string_view value);

}  // namespace bitdoku::io::json
