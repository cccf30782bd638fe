#include "bench/machine.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>

#include <fstream>

namespace bitdoku::cli::bench {
namespace {

// Of the first processor; empty if there is no such field.
std::string cpu_field(std::string_view name) {
  std::ifstream fields("/proc/cpuinfo");
  for (std::string line; std::getline(fields, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with(name) && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "";
}

// AArch64 has numbers in place of a name.
std::string cpu_name() {
  if (std::string name = cpu_field("model name"); !name.empty()) return name;
  const std::string part = cpu_field("CPU part");
  if (part.empty()) return "unknown CPU";
  return fmt::format("Arm implementer {}, part {}", cpu_field("CPU implementer"), part);
}

std::string compiler_name() {
#ifdef __clang__
  std::string name =
      fmt::format("clang {}.{}.{}", __clang_major__, __clang_minor__, __clang_patchlevel__);
#else
  std::string name = "g++ " __VERSION__;
#endif
#if !defined(__OPTIMIZE__) || !defined(NDEBUG)
  name += " (not a release build)";
#endif
  return name;
}

}  // namespace

Machine this_machine() {
  utsname system{};
  uname(&system);
  return {.cpu = cpu_name(),
          .threads = available_threads(),
          .system = fmt::format("{} {}", system.sysname, system.machine),
          .compiler = compiler_name()};
}

}  // namespace bitdoku::cli::bench
