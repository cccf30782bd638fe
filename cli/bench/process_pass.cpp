#include "bench/process_pass.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <csignal>
#include <cstring>

#include "bench/peer_answers.hpp"
#include "bench/process.hpp"
#include "core/error.hpp"

namespace bitdoku::cli::bench {
namespace {

constexpr std::uint64_t kMostBytesPerAnswer = 1024;
constexpr std::uint64_t kMostOtherBytes = 16 << 20;

constexpr std::array<std::string_view, kModeNames.size()> kOwnCommands = {"solve", "solve --first",
                                                                          "count --limit 2"};

void fill_in(std::string& script, std::string_view placeholder, std::string_view value) {
  for (std::size_t at = 0; (at = script.find(placeholder, at)) != std::string::npos;) {
    script =
        fmt::format("{}{}{}", script.substr(0, at), value, script.substr(at + placeholder.size()));
  }
}

// Where this code runs as a Python module, the program is the one on the path.
std::string own_path() {
  std::string path(PATH_MAX, '\0');
  path.resize(std::max<ssize_t>(0, readlink("/proc/self/exe", path.data(), path.size())));
  const bool is_python = path.substr(path.rfind('/') + 1).starts_with("python");
  return path.empty() || is_python ? "bitdoku" : path;
}

std::string describe_failure(const Ending& ending) {
  const int signal = ending.exit_code - 128;
  const std::string cause = signal > 0 && signal < SIGRTMIN
                                ? fmt::format("ended by signal {} ({})", signal, strsignal(signal))
                                : fmt::format("ended with exit code {}", ending.exit_code);
  return ending.last_words.empty() ? cause : cause + ": " + ending.last_words;
}

}  // namespace

Program program_of(const Peer& peer) { return {peer.command, "sh"}; }

Program own_program(const Configuration& configuration, Mode mode) {
  // `--to line` would not tell a unique solution from the smallest of several.
  return {fmt::format("\"$0\" {} -q {} --engine {} --isa {} -j {} --from line {{file}}",
                      kOwnCommands[static_cast<std::size_t>(mode)],
                      mode == Mode::kUnique ? "--columns solution,status --no-header" : "--to line",
                      engine::kEngineNames[static_cast<std::size_t>(configuration.solver.engine)],
                      name_of(configuration.solver.isa), configuration.threads),
          own_path()};
}

bool follows_mode(const Peer& peer) { return peer.command.find("{limit}") != std::string::npos; }

// Only constants are filled in, so no name of the user's ever becomes part of a script.
Sample run_process_pass(const PeerFiles& files, const Program& program, Mode mode,
                        double timeout_seconds) {
  std::string script = program.script;
  const bool prints_output = script.find("{output}") == std::string::npos;
  fill_in(script, "{file}", kInputPath);
  fill_in(script, "{output}", kOutputPath);
  fill_in(script, "{limit}", std::to_string(goal_of(mode).limit));
  const io::TemporaryFile answers;
  const Ending ending =
      run_shell({.script = script,
                 .name = program.name,
                 .input = files.puzzles,
                 .output = answers,
                 .prints_output = prints_output,
                 .timeout_seconds = timeout_seconds,
                 .most_output_bytes = files.size * kMostBytesPerAnswer + kMostOtherBytes});
  const bool reports_unsolvable = ending.exit_code == 1 && files.has_unsolvable;
  if (ending.exit_code != 0 && !reports_unsolvable) throw Error(describe_failure(ending));
  check_peer_answers(files, mode, answers);
  return {.passes = 1, .seconds = ending.seconds, .cpu_seconds = ending.cpu_seconds};
}

std::optional<double> time_start_up(const Program& program, Mode mode, double timeout_seconds) {
  const PeerFiles files = one_easy_puzzle();
  const auto run = [&] { return run_process_pass(files, program, mode, timeout_seconds).seconds; };
  try {
    return std::min({run(), run(), run()});
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace bitdoku::cli::bench
