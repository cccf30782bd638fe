#pragma once

#include <memory>
#include <span>

#include "common/command.hpp"

namespace bitdoku::cli {

struct CommandEntry {
  const char* name;
  const char* summary;
  std::unique_ptr<Command> (*make)();
};

// In the order of the help.
std::span<const CommandEntry> command_table();

}  // namespace bitdoku::cli
