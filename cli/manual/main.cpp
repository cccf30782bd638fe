// A step of the build: writes the man page and the completions into the current folder.
#include <cstdio>

#include "bytes/output_set.hpp"
#include "commands/commands.hpp"
#include "manual/manual.hpp"

int main() try {
  using namespace bitdoku::cli;
  std::vector<CommandHelp> commands;
  for (const CommandEntry& entry : command_table()) {
    const std::unique_ptr<Command> command = entry.make();
    Flags flags;
    command->declare(flags);
    commands.push_back({entry.name, entry.summary, command->examples(), flags.all()});
  }
  bitdoku::io::OutputSet outputs;
  outputs.open("bitdoku.1").write(man_page(commands));
  outputs.open("bitdoku.bash").write(bash_completion(commands));
  outputs.open("bitdoku.fish").write(fish_completion(commands));
  outputs.open("bitdoku.zsh").write(zsh_completion(commands));
  outputs.publish();
  return kExitSuccess;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return bitdoku::cli::kExitFailure;
}
