#include <fmt/format.h>

#include "manual/manual.hpp"

namespace bitdoku::cli {
namespace {

bool takes_value(const Flag& flag) { return !flag.value_name.empty(); }
bool takes_path(const Flag& flag) { return flag.value_name == "PATH" || flag.value_name == "FILE"; }

std::string choices_of(const Flag& flag) { return fmt::format("{}", fmt::join(flag.choices, " ")); }

std::string double_quoted(std::string_view text, std::string_view special = "\\\"$`") {
  return '"' + escaped(text, special) + '"';
}

constexpr const char* kBashScript = R"(_bitdoku() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words
  COMPREPLY=()
  if ((COMP_CWORD == 1)); then
    words="{commands}--help --version"
  else
    case ${{COMP_WORDS[1]}}:${{COMP_WORDS[COMP_CWORD - 1]}} in
{values}      *)
        [[ $word == -* ]] || return 0
        case ${{COMP_WORDS[1]}} in
{options}        esac ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _bitdoku bitdoku
)";

constexpr const char* kZshScript = R"(#compdef bitdoku

if ((CURRENT == 2)); then
  local -a choices=(
{commands}  )
  _describe command choices
  return
fi
shift words
((CURRENT--))
case $words[1] in
{cases}esac
)";

std::string zsh_argument(const Flag& flag, const std::string& name) {
  std::string action = takes_path(flag) ? "_files" : " ";
  if (!flag.choices.empty()) action = '(' + choices_of(flag) + ')';
  if (flag.is_positional()) return fmt::format("*:{}:{}", flag.value_name, action);
  return fmt::format("{}{}[{}]{}", flag.repeats ? "*" : "", name, escaped(flag.help, "[]\\"),
                     takes_value(flag) ? fmt::format(":{}:{}", flag.value_name, action) : "");
}

}  // namespace

std::string escaped(std::string_view text, std::string_view special) {
  std::string out;
  for (const char byte : text) {
    if (special.find(byte) != std::string_view::npos) out += '\\';
    out += byte;
  }
  return out;
}

std::string bash_completion(const std::vector<CommandHelp>& commands) {
  std::string names;
  std::string values;
  std::string options;
  for (const CommandHelp& command : commands) {
    names += command.name + ' ';
    std::string words = "--help";
    for (const Flag& flag : command.flags) {
      if (flag.is_positional()) continue;
      for (const std::string& name : ops::split_list(flag.names)) {
        words += ' ' + name;
        if (flag.choices.empty()) continue;
        values +=
            fmt::format("      {}:{}) words=\"{}\" ;;\n", command.name, name, choices_of(flag));
      }
    }
    options += fmt::format("          {}) words=\"{}\" ;;\n", command.name, words);
  }
  return fmt::format(kBashScript, fmt::arg("commands", names), fmt::arg("values", values),
                     fmt::arg("options", options));
}

std::string fish_completion(const std::vector<CommandHelp>& commands) {
  const auto quoted = [](std::string_view text) { return double_quoted(text, "\\\"$"); };
  std::string script;
  for (const CommandHelp& command : commands) {
    script += fmt::format("complete -c bitdoku -n __fish_use_subcommand -f -a {} -d {}\n",
                          command.name, quoted(command.summary));
    for (const Flag& flag : command.flags) {
      if (flag.is_positional()) continue;
      script +=
          fmt::format("complete -c bitdoku -n '__fish_seen_subcommand_from {}'", command.name);
      for (const std::string& name : ops::split_list(flag.names)) {
        script += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
      }
      if (takes_value(flag)) script += takes_path(flag) ? " -r" : " -x";
      if (!flag.choices.empty()) script += " -a " + quoted(choices_of(flag));
      script += " -d " + quoted(flag.help) + '\n';
    }
  }
  return script;
}

std::string zsh_completion(const std::vector<CommandHelp>& commands) {
  std::string names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names += "    " + double_quoted(command.name + ':' + command.summary) + '\n';
    cases += "  " + command.name + ") _arguments";
    for (const Flag& flag : command.flags) {
      for (const std::string& name : ops::split_list(flag.names)) {
        cases += " \\\n    " + double_quoted(zsh_argument(flag, name));
      }
    }
    cases += " ;;\n";
  }
  return fmt::format(kZshScript, fmt::arg("commands", names), fmt::arg("cases", cases));
}

}  // namespace bitdoku::cli
