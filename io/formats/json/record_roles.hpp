#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "formats/json/layout.hpp"
#include "formats/json/search.hpp"

namespace bitdoku::io::json {

// Hands a record's members to the chooser as fields, and notes their roles in the layout, whose
// puzzle is `lead` so far. If the record leaves the solution open, `next_record` gives those that
// follow, and then an empty text. Returns the cells of a stored solution, if one is seen.
std::string assign_roles(std::string_view record, const Site& lead,
                         const std::function<std::string_view()>& next_record, const Head& head,
                         const ReadOptions& options, Layout& layout);

}  // namespace bitdoku::io::json
