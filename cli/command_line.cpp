#include "command_line.hpp"

#include <fmt/core.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "bitslice/kernel.hpp"
#include "bytes/output.hpp"
#include "commands/commands.hpp"
#include "core/error.hpp"
#include "writers/escape.hpp"

namespace bitdoku::cli {
namespace {

void add_flag(CLI::App& app, Flag& flag) {
  const auto take = [&flag](const std::string& value) {
    flag.is_given = true;
    flag.take(value);
  };
  CLI::Option* option = nullptr;
  if (flag.value_name.empty()) {
    option = app.add_flag_callback(flag.names, [take] { take(""); }, flag.help);
  } else {
    const auto take_each = [take](const CLI::results_t& values) {
      for (const std::string& value : values) take(value);
      return true;
    };
    option = app.add_option(flag.names, take_each, flag.help)->type_name(flag.value_name);
    if (flag.is_positional() && flag.repeats) option->expected(1, -1)->allow_extra_args();
    if (flag.repeats) option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
  option->group(flag.group);
}

std::string version_text() {
  std::string text = fmt::format("bitdoku {}\ninstruction sets here:", ops::program_version());
  for (const engine::Isa isa : engine::supported_isas()) (text += ' ') += name_of(isa);
  return text;
}

std::nullptr_t print_text(const std::string& text) {
  io::open_output("-")->write(text);
  return nullptr;
}

}  // namespace

std::unique_ptr<Command> parse_command(std::vector<std::string> arguments) {
  CLI::App app(kProgramSummary, "bitdoku");
  app.footer(kProgramFooter);
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", version_text);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");

  // Only the command that is named is made, which keeps start-up short.
  std::unique_ptr<Command> command;
  Flags flags;
  const std::string first = arguments.empty() ? "" : arguments.front();
  for (const CommandEntry& entry : command_table()) {
    CLI::App* subcommand = app.add_subcommand(entry.name, entry.summary)->group("Commands");
    if (first != entry.name) continue;
    command = entry.make();
    command->declare(flags);
    subcommand->footer("Examples:\n" + command->examples());
    for (Flag& flag : flags.all()) add_flag(*subcommand, flag);
  }
  if (!command && !first.empty() && !first.starts_with('-')) {
    throw Error(fmt::format("there is no command \"{}\"; `bitdoku --help` lists them", first));
  }

  try {
    std::reverse(arguments.begin(), arguments.end());
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    return print_text(app.help());
  } catch (const CLI::CallForVersion&) {
    return print_text(version_text() + '\n');
  } catch (const CLI::ParseError& error) {
    throw Error(
        fmt::format("{}; see `bitdoku {}--help`", error.what(), command ? first + ' ' : ""));
  }
  if (!command) {
    std::fputs(app.help().c_str(), stderr);
    throw Error("name a command");
  }
  command->resolve(flags);
  return command;
}

int run_command(std::vector<std::string> arguments, const Host& host) {
  const std::unique_ptr<Command> command = parse_command(std::move(arguments));
  return command ? command->run(host) : kExitSuccess;
}

int run_command_line(std::vector<std::string> arguments, const Host& host) {
  io::reserve_standard_descriptors();
  std::signal(SIGPIPE, SIG_DFL);  // a closed pipe ends quietly, even if the parent ignores it
  std::signal(SIGXFSZ, SIG_IGN);  // a file size limit is a failed write, with a message
  try {
    return run_command(std::move(arguments), host);
  } catch (const std::bad_alloc&) {
    std::fputs("bitdoku: out of memory; fewer threads (-j) need less\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bitdoku: %s\n", io::printable(error.what()).c_str());
  }
  return kExitFailure;
}

}  // namespace bitdoku::cli
