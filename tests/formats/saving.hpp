// Spells test inputs in other ways.
#pragma once

#include <string>
#include <vector>

namespace bitdoku::test {

using Strings = std::vector<std::string>;

std::string join(const Strings& pieces, const std::string& separator);
std::string replaced(std::string text, const std::string& from, const std::string& to);

// A line for each row of a packed grid, with `between` between its cells.
Strings rows_of_grid(const std::string& grid, const std::string& between = "");

std::string to_utf16(const std::string& ascii, bool is_big_endian);
std::string gzip(const std::string& text);
std::string zstd(const std::string& text);

}  // namespace bitdoku::test
