#include "bench/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <future>
#include <system_error>

#include "bytes/input_stream.hpp"
#include "core/error.hpp"
#include "pipeline/stopwatch.hpp"

namespace bitdoku::cli::bench {
namespace {

constexpr int kInputDescriptor = 3;
constexpr int kOutputDescriptor = 4;
constexpr auto kWatchInterval = std::chrono::milliseconds(20);
constexpr std::array kEndingSignals = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

std::atomic<pid_t> running_group = 0;

// A command has a process group of its own, so that all of it can be stopped. That puts it out of
// the reach of Ctrl-C, so while one of these exists, whatever ends us ends the command first.
class SignalRelay {
 public:
  SignalRelay() {
    struct sigaction relay{};
    relay.sa_handler = end_both;
    for (std::size_t index = 0; index < kEndingSignals.size(); ++index) {
      sigaction(kEndingSignals[index], nullptr, &before_[index]);
      if (before_[index].sa_handler != SIG_IGN) sigaction(kEndingSignals[index], &relay, nullptr);
    }
  }
  SignalRelay(const SignalRelay&) = delete;
  SignalRelay& operator=(const SignalRelay&) = delete;
  ~SignalRelay() {
    for (std::size_t index = 0; index < kEndingSignals.size(); ++index) {
      sigaction(kEndingSignals[index], &before_[index], nullptr);
    }
  }

 private:
  static void end_both(int number) {
    if (const pid_t group = running_group; group != 0) kill(-group, SIGKILL);
    std::signal(number, SIG_DFL);
    std::raise(number);
  }

  std::array<struct sigaction, kEndingSignals.size()> before_{};
};

pid_t spawn(const ShellCommand& command, const io::TemporaryFile& errors) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  const auto give = [&](int descriptor, const std::string& path, int mode) {
    posix_spawn_file_actions_addopen(&files, descriptor, path.c_str(), mode, 0);
  };
  give(STDIN_FILENO, command.input.path(), O_RDONLY);
  give(STDOUT_FILENO, command.prints_output ? command.output.path() : "/dev/null", O_WRONLY);
  give(STDERR_FILENO, errors.path(), O_WRONLY);
  give(kInputDescriptor, command.input.path(), O_RDONLY);
  give(kOutputDescriptor, command.output.path(), O_WRONLY);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  const std::array<const char*, 5> arguments = {"sh", "-c", command.script.c_str(),
                                                command.name.c_str(), nullptr};
  pid_t child = 0;
  const int failure = posix_spawn(&child, "/bin/sh", &files, &attributes,
                                  const_cast<char* const*>(arguments.data()), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) throw Error("cannot start: " + std::generic_category().message(failure));
  return child;
}

// Leaves the child to be reaped: until then, no other process can take its group's number.
double seconds_until_exit(pid_t child, const Stopwatch& clock) {
  siginfo_t info{};
  while (waitid(P_PID, child, &info, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
  }
  return clock.seconds();
}

std::string last_line_of(const io::TemporaryFile& file) {
  constexpr std::uint64_t kLongest = 200;
  const std::uint64_t size = file.size();
  std::string tail(std::min(size, kLongest), '\0');
  io::InputFile(file.path()).read_at(size - tail.size(), tail.data(), tail.size());
  tail.erase(tail.find_last_not_of("\r\n") + 1);
  return tail.substr(tail.rfind('\n') + 1);
}

double seconds_of(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

Ending run_shell(const ShellCommand& command) {
  const io::TemporaryFile errors;
  const SignalRelay relay;
  std::signal(SIGCHLD, SIG_DFL);  // if our parent ignores it, there would be no child to wait for

  const Stopwatch clock;
  const pid_t child = running_group = spawn(command, errors);
  std::future<double> seconds = std::async(std::launch::async, seconds_until_exit, child, clock);
  std::string fault;
  while (fault.empty() && seconds.wait_for(kWatchInterval) == std::future_status::timeout) {
    if (clock.seconds() > command.timeout_seconds) {
      fault = fmt::format("did not finish in {} s (--timeout)", command.timeout_seconds);
    } else if (command.output.size() + errors.size() > command.most_output_bytes) {
      fault = "wrote far more than its answers could need, and was stopped";
    }
  }
  kill(-child, SIGKILL);
  seconds.wait();
  running_group = 0;

  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  if (!fault.empty()) throw Error(fault);
  return {seconds.get(), seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
          WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), last_line_of(errors)};
}

}  // namespace bitdoku::cli::bench
