// Tells a record's grids apart: the puzzle, its stored solution, and others.
#pragma once

#include <optional>
#include <string_view>

#include "formats/json/survey.hpp"

namespace bitdoku::io::json {

// `grids` are the record's sound ones, and paths start at the record.

// Throws Error if another of the record's members is as likely to be the puzzle.
void require_clear_puzzle(std::string_view record, const Site& puzzle, const Sites& grids,
                          const ReadOptions& options);

// Where the record stores its solution: where the options say, else under a solution's name, else
// in a grid that fills the puzzle in. Throws Error if two are as likely and the run reads them.
std::optional<Site> find_solution(std::string_view record, const Site& puzzle, Sites grids,
                                  const ReadOptions& options);

}  // namespace bitdoku::io::json
