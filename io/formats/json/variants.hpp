// Puzzles with rules of their own: our form, and that of f-puzzles. See docs/rules.md.
#pragma once

#include <optional>
#include <span>

#include "cells/read_options.hpp"
#include "core/records.hpp"
#include "formats/json/document.hpp"
#include "formats/json/layout.hpp"

namespace bitdoku::io::json {

// Adds one record, a malformed one if its rules are unknown or faulty. `holders` are the objects on
// the way from the record to its grid, which is missing if there are no givens.
void add_variant(Records& batch, Position position, std::span<const Object> holders,
                 std::optional<Element> grid, const Layout& layout, const ReadOptions& options);

// Adds what one member of a record states to rules whose size is known. Throws Error.
void read_member(std::string_view key, Element value, Rules& rules);

// Whether the grid's cells are objects, as in f-puzzles.
bool has_cell_objects(Element grid);

}  // namespace bitdoku::io::json
