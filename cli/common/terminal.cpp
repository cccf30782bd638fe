#include "common/terminal.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>

namespace bitdoku::cli {
namespace {

constexpr double kRedrawSeconds = 0.1;
constexpr std::size_t kBarWidth = 20;
constexpr std::string_view kEraseLine = "\r\033[K";

std::atomic<bool> is_bar_showing = false;  // a process has one standard error

void put(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void erase_bar() {
  if (is_bar_showing.exchange(false)) put(kEraseLine);
}

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

// Without the total there is a rate, but no time left.
std::string bar_text(const ops::Progress& progress, double seconds) {
  std::string counts = fmt::format("{} records  {}", with_commas(progress.records),
                                   format_rate(static_cast<double>(progress.records) / seconds));
  if (progress.total_bytes.value_or(0) == 0 || progress.bytes == 0) return counts;
  const double done = std::min(
      1.0, static_cast<double>(progress.bytes) / static_cast<double>(*progress.total_bytes));
  return fmt::format("[{:<{}}] {:3.0f}%  {}  {} left",
                     std::string(static_cast<std::size_t>(done * kBarWidth), '#'), kBarWidth,
                     done * 100, counts, format_duration(seconds * (1 - done) / done));
}

}  // namespace

void tell_user(std::string_view text) {
  erase_bar();
  put(std::string(text) + '\n');
}

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, 1, ',');
  return digits;
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string format_share(std::uint64_t part, std::uint64_t whole) {
  if (whole == 0) return "-";
  const double least = part > 0 ? 0.01 : 0;
  const double most = part < whole ? 99.99 : 100;
  const double share = static_cast<double>(part) / static_cast<double>(whole);
  return fmt::format("{:.2f}%", std::clamp(100 * share, least, most));
}

std::string format_rate(double per_second) {
  if (per_second >= 1e6) return fmt::format("{:.1f}M/s", per_second / 1e6);
  if (per_second >= 1e3) return fmt::format("{:.1f}k/s", per_second / 1e3);
  return fmt::format("{:.1f}/s", per_second);
}

std::string format_duration(double seconds) {
  if (seconds < 1) return fmt::format("{:.1f} ms", seconds * 1e3);
  if (seconds < 60) return fmt::format("{:.2f} s", seconds);
  const auto whole = static_cast<std::uint64_t>(seconds);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

void ProgressBar::show(const ops::Progress& progress) {
  const double seconds = clock_.seconds();
  if (seconds - drawn_at_ < kRedrawSeconds) return;
  drawn_at_ = seconds;
  // A line that wraps could not be erased.
  put(std::string(kEraseLine) + bar_text(progress, seconds).substr(0, terminal_width() - 1));
  is_bar_showing = true;
}

ProgressBar::~ProgressBar() { erase_bar(); }

}  // namespace bitdoku::cli
