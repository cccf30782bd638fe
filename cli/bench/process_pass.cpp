#include "bench/process_pass.hpp"

#include <fmt/core.h>
#include <unistd.h>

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
std::string own_program() {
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

// Only constants are filled in, so no name of the user's ever becomes part of a script.
Sample run_pass(const Workload& workload, std::string script, const std::string& name, Mode mode,
                double timeout_seconds) {
  const bool prints_output = script.find("{output}") == std::string::npos;
  fill_in(script, "{file}", kInputPath);
  fill_in(script, "{output}", kOutputPath);
  fill_in(script, "{limit}", std::to_string(goal_of(mode).limit));

  const io::TemporaryFile answers;
  const Ending ending = run_shell(
      {.script = script,
       .name = name,
       .input = workload.peer_files().puzzles,
       .output = answers,
       .prints_output = prints_output,
       .timeout_seconds = timeout_seconds,
       .most_output_bytes = workload.facts().puzzles * kMostBytesPerAnswer + kMostOtherBytes});
  const bool reports_unsolvable = ending.exit_code == 1 && workload.peer_files().has_unsolvable;
  if (ending.exit_code != 0 && !reports_unsolvable) throw Error(describe_failure(ending));
  check_peer_answers(workload, mode, answers);
  return {.passes = 1, .seconds = ending.seconds, .cpu_seconds = ending.cpu_seconds};
}

}  // namespace

bool follows_mode(const Peer& peer) { return peer.command.find("{limit}") != std::string::npos; }

Sample run_peer_pass(const Workload& workload, const Peer& peer, Mode mode,
                     double timeout_seconds) {
  return run_pass(workload, peer.command, "sh", mode, timeout_seconds);
}

Sample run_own_pass(const Workload& workload, const Configuration& configuration, Mode mode,
                    double timeout_seconds) {
  // `--to line` would not tell a unique solution from the smallest of several.
  const std::string script =
      fmt::format("\"$0\" {} -q {} --engine {} --isa {} -j {} --from line {{file}}",
                  kOwnCommands[static_cast<std::size_t>(mode)],
                  mode == Mode::kUnique ? "--columns solution,status --no-header" : "--to line",
                  engine::kEngineNames[static_cast<std::size_t>(configuration.solver.engine)],
                  name_of(configuration.solver.isa), configuration.threads);
  return run_pass(workload, script, own_program(), mode, timeout_seconds);
}

}  // namespace bitdoku::cli::bench
