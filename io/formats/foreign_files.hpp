#pragma once

#include <string_view>

namespace bitdoku::io {

// Throws Error, with the remedy, if the input begins like a kind of file that cannot be read.
void refuse_foreign_file(std::string_view head);

// Whether more bytes could make it begin so.
bool may_turn_foreign(std::string_view head);

}  // namespace bitdoku::io
