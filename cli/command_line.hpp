#pragma once

#include <string>
#include <string_view>
#include <vector>
#include "common/command.hpp"

namespace bitdoku::cli {

inline constexpr const char* kProgramSummary =
    "Solves, checks and measures Sudoku corpora of any length.";

inline constexpr const char* kProgramFooter = R"(Examples:
  bitdoku solve puzzles.txt -o solved.csv
  bitdoku validate train.csv.gz --html report.html
  bitdoku generate -n 1000 --seed 1 --to line | bitdoku count

Exit codes: 0 nothing wrong, 1 some record is bad, 2 the run could not finish.
`bitdoku COMMAND --help` lists a command's options.)";

// The command that `arguments` name, with its request filled in; null if they ask for the help or
// the version, which is then printed. Throws Error if they are wrong.
std::unique_ptr<Command> parse_command(std::vector<std::string> arguments);

// The exit code of the command that `arguments` name. Throws if it could not run or finish.
int run_command(std::vector<std::string> arguments, const Host& host);

// The whole program: `arguments` follow its name, and the result is its exit code. This is the one
// place where a failure becomes a message.
int run_command_line(std::vector<std::string> arguments, const Host& host);

}  // namespace bitdoku::cli
