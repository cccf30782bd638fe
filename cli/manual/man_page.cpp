#include <fmt/core.h>

#include <algorithm>

#include "command_line.hpp"
#include "manual/manual.hpp"

namespace bitdoku::cli {
namespace {

// Text that stays text, even where a line starts with a dot.
std::string roff(std::string_view text) {
  std::string out = "\\&";
  for (const char byte : escaped(text, "\\-")) {
    out += byte == '\n' ? "\n\\&" : byte == '\'' ? "\\(aq" : std::string(1, byte);
  }
  return out;
}

std::string verbatim(std::string_view text) { return ".PP\n.nf\n" + roff(text) + "\n.fi\n"; }

std::string describe(const Flag& flag) {
  std::string names;
  if (!flag.is_positional()) {
    for (const std::string& name : ops::split_list(flag.names)) {
      names += fmt::format("{}\\fB{}\\fR", names.empty() ? "" : ", ", roff(name));
    }
    names += ' ';
  }
  return fmt::format(".TP\n{}\\fI{}\\fR\n{}\n", names, roff(flag.value_name), roff(flag.help));
}

bool is_shared(const Flag& flag, const std::vector<CommandHelp>& commands) {
  const auto is_same = [&](const Flag& other) {
    return other.names == flag.names && other.help == flag.help;
  };
  const auto has_it = [&](const CommandHelp& command) {
    return std::any_of(command.flags.begin(), command.flags.end(), is_same);
  };
  return 2 * std::count_if(commands.begin(), commands.end(), has_it) > std::ssize(commands);
}

}  // namespace

std::string man_page(const std::vector<CommandHelp>& commands) {
  std::string page = fmt::format(
      ".TH BITDOKU 1 \"\" \"bitdoku {}\"\n.ad l\n.nh\n.SH NAME\nbitdoku \\- {}\n.SH SYNOPSIS\n"
      ".B bitdoku\n.I COMMAND\n[\\fIOPTIONS\\fR] [\\fIFILE\\fR...]\n.SH DESCRIPTION\n{}.SH "
      "COMMANDS\n",
      ops::program_version(), roff(kProgramSummary), verbatim(kProgramFooter));
  std::string shared;
  for (const CommandHelp& command : commands) {
    page += fmt::format(".SS {}\n{}.\n", command.name, roff(command.summary));
    std::string shared_names;
    for (const Flag& flag : command.flags) {
      const std::string entry = describe(flag);
      if (!is_shared(flag, commands)) {
        page += entry;
        continue;
      }
      if (shared.find(entry) == std::string::npos) shared += entry;
      shared_names +=
          ' ' + (flag.is_positional() ? flag.value_name : ops::split_list(flag.names)[0]);
    }
    if (!shared_names.empty()) page += ".PP\nShared options:" + roff(shared_names) + '\n';
    page += verbatim(command.examples);
  }
  return page + ".SH SHARED OPTIONS\n" + shared;
}

}  // namespace bitdoku::cli
