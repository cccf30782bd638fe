#include <algorithm>
#include <cstdint>
#include <fstream>

#include "pipeline/threads.hpp"

namespace bitdoku {
namespace {

// Version 2 of control groups has both numbers in one file, and "max" for no quota. Version 1 has a
// file for each, and -1.
std::optional<int> quota_in(const std::string& folder) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::min<std::int64_t>((quota + period - 1) / period, 1 << 20));
}

}  // namespace

std::optional<int> cpu_quota(const std::string& root) {
  std::optional<int> least;
  std::ifstream groups(root + "/proc/self/cgroup");
  // Each line is "number:controllers:path". Version 2 names no controller.
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    if (!controllers.empty() && (',' + controllers + ',').find(",cpu,") == std::string::npos)
      continue;
    const std::string mount =
        root + (controllers.empty() ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    // A group is also bound by those above it, and a container sees its own as the top one.
    for (;; path.erase(path.rfind('/'))) {
      if (const auto quota = quota_in(mount + path))
        least = std::min(least.value_or(*quota), *quota);
      if (path.find('/') == std::string::npos) break;
    }
  }
  return least;
}

}  // namespace bitdoku
