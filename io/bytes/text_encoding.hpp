#pragma once

#include <string>
#include <string_view>

namespace bitdoku::io {

bool is_utf8(std::string_view text);

// The text itself if it is UTF-8. Otherwise it is taken for Windows-1252, as Windows programs save
// it, and converted into `storage`.
std::string_view as_utf8(std::string_view text, std::string& storage);

}  // namespace bitdoku::io
