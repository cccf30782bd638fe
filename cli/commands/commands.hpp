#pragma once

#include <memory>
#include <span>

#include "commands/command.hpp"
#include "shim.hpp"

namespace bitdoku::cli {

struct CommandEntry {
  const char* name;
  const char* summary;
  std::unique_ptr<Command> (*make)();
};

// In the order of the help.
std::span<const CommandEntry> command_table();

}  // namespace bitdoku::cli
