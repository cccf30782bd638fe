#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "formats/json/path.hpp"

namespace bitdoku::io::json {

// Visits a record's members beside the puzzle, with their values as JSON text. Those that share a
// nested object with it have names like "data.title"; an array's elements are numbered from 1.
// A name that is no part of `record` lasts only for the call.
void for_each_field(
    std::string_view record, const Path& puzzle,
    const std::function<void(std::string_view name, std::string_view value)>& visit);

// The content of a string that is given with its quotes: a part of it, or else in `storage`.
std::string_view content_of(std::string_view string, std::string& storage);

}  // namespace bitdoku::io::json
