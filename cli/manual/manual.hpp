// The man page and the shell completions, made from the commands' own declarations.
#pragma once

#include <string>
#include <vector>

#include "common/flags.hpp"

namespace bitdoku::cli {

struct CommandHelp {
  std::string name;
  std::string summary;
  std::string examples;
  std::vector<Flag> flags;  // only to read: their targets are gone
};

std::string man_page(const std::vector<CommandHelp>& commands);
std::string bash_completion(const std::vector<CommandHelp>& commands);
std::string fish_completion(const std::vector<CommandHelp>& commands);
std::string zsh_completion(const std::vector<CommandHelp>& commands);

// With a backslash before each of the `special` characters.
std::string escaped(std::string_view text, std::string_view special);

}  // namespace bitdoku::cli
