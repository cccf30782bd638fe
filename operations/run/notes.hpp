// What a user should know about an output, though the run goes well.
#pragma once

#include <memory>
#include <string>

#include "operations/run/context.hpp"

namespace bitdoku::ops {

// Reports a name such as book.pdf, which promises another format than the table is written in.
void note_misleading_name(const Request& request, const std::string& path, const Context& context);

// Reports, at the end, the puzzles that the table holds without their rules. Null if there can be
// none.
std::unique_ptr<Sink> note_rules_left_out(const io::Table& table, const Request& request,
                                          const std::string& path, const Context& context);

}  // namespace bitdoku::ops
