// Users' text stays text, wherever it is written. Each of these takes UTF-8 or Windows-1252 and
// gives UTF-8.
#pragma once

#include <string>
#include <string_view>

#include "core/bytes.hpp"

namespace bitdoku::io {

// Quoted where it has to be. With `guards_formulas`, what a spreadsheet would run as a formula gets
// an apostrophe in front.
void append_csv_field(Bytes& out, std::string_view text, char delimiter, bool guards_formulas);

// With its quotes.
void append_json_string(Bytes& out, std::string_view text);

// For HTML and SVG, in elements and in quoted attributes.
std::string escape_markup(std::string_view text);

// For a terminal, on one line: control characters are spelled out.
std::string printable(std::string_view text);

}  // namespace bitdoku::io
