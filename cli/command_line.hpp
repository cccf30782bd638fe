#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bitdoku {

std::string_view program_version();

// The whole program: `arguments` follow its name, and the result is its exit code. This is the one
// place where a failure becomes a message.
int run_command_line(std::vector<std::string> arguments);

}  // namespace bitdoku
