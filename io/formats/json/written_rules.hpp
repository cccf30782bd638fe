// Rules that are written as JSON outside a JSON file: in an option, or in a cell of a table.
#pragma once

#include <functional>
#include <string_view>

#include "core/rules.hpp"
#include "schema/stated_rules.hpp"

namespace bitdoku::io::json {

// Adds what `json` states as a record's member of that name. Throws Error.
void read_rule(std::string_view key, std::string_view json, Rules& rules);

// For ReadOptions::add_rules, from an object like a record's "rules", or from names with commas.
std::function<void(Rules&)> parse_rules(std::string_view text);

// As StatedRules::note(), and reads JSON too. The views must last until the rules are applied.
void note_cell(std::string_view name, std::string_view value, StatedRules& stated);

}  // namespace bitdoku::io::json
