// Runs a shell command under a clock, and sees to it that nothing of it is left running.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "bytes/temporary_file.hpp"

namespace bitdoku::cli::bench {

// How the command can open its input and its output by name.
inline constexpr std::string_view kInputPath = "/dev/fd/3";
inline constexpr std::string_view kOutputPath = "/dev/fd/4";

struct ShellCommand {
  std::string script;
  std::string name;  // the script's $0
  const io::TemporaryFile& input;
  const io::TemporaryFile& output;
  bool prints_output;  // else its standard output is dropped
  double timeout_seconds;
  std::uint64_t most_output_bytes;
};

struct Ending {
  double seconds;
  double cpu_seconds;
  int exit_code;           // as the shell has it: 128 + the signal, if one ended it
  std::string last_words;  // the last line on standard error
};

// Throws Error if the command cannot start, or has to be stopped.
Ending run_shell(const ShellCommand& command);

}  // namespace bitdoku::cli::bench
