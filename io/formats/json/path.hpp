#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/json/scanner.hpp"

namespace bitdoku::io::json {

// Into an object by key, or into an array by index.
struct Step {
  std::string key;
  int index = -1;

  bool is_index() const { return index >= 0; }
  friend bool operator==(const Step&, const Step&) = default;
};

using Path = std::vector<Step>;

Step step_to(const Member& member);

// `a.b[0]`, `$.a['b'][*].c` or `/a/b`. Wildcards are dropped, since a pattern may leave steps out.
// Throws Error if a bracket is not closed.
Path parse_pattern(std::string_view text);

// Whether the pattern's steps are among the path's, in order. An index that ends the pattern must
// also end the path. A key of digits also names an array's element, counted from 1 like a column.
bool passes_through(const Path& path, const Path& pattern);

// The same, where the pattern's last step is the path's.
bool ends_at(const Path& path, const Path& pattern);

std::string to_string(const Path& path);

// How many last steps the paths have in common.
std::size_t common_ending(const Path& first, const Path& second);

// Visits a record's members beside the puzzle, with their values as JSON text. Those that share a
// nested object with it have names like "data.title"; an array's elements are numbered from 1.
// A name that is no part of `record` lasts only for the call.
void for_each_field(
    std::string_view record, const Path& puzzle,
    const std::function<void(std::string_view name, std::string_view value)>& visit);

// The content of a string that is given with its quotes: a part of it, or else in `storage`.
std::string_view content_of(std::string_view string, std::string& storage);

}  // namespace bitdoku::io::json
