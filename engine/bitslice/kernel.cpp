// Chooses among the builds of the kernel when the program runs.
#include "bitslice/kernel.hpp"

#include <string>

#include "bitslice/builds.hpp"
#include "core/error.hpp"

namespace bitdoku::engine {
namespace {

constexpr std::array<std::string_view, 3> kIsaNames = {"portable", "avx2", "avx512"};

struct Build {
  Isa isa;
  std::unique_ptr<Kernel> (*make)();
};

// The features here match the target of each build_*.cpp.
std::vector<Build> runnable_builds() {
  std::vector<Build> builds = {{Isa::kPortable, make_portable_kernel}};
#ifdef __x86_64__
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                          __builtin_cpu_supports("avx512vl");
  if (has_avx2) builds.push_back({Isa::kAvx2, make_avx2_kernel});
  if (has_avx2 && has_avx512) builds.push_back({Isa::kAvx512, make_avx512_kernel});
#endif
  return builds;
}

}  // namespace

std::string_view name_of(Isa isa) { return kIsaNames[static_cast<std::size_t>(isa)]; }

std::optional<Isa> isa_named(std::string_view name) {
  const auto found = std::find(kIsaNames.begin(), kIsaNames.end(), name);
  if (found == kIsaNames.end()) return std::nullopt;
  return static_cast<Isa>(found - kIsaNames.begin());
}

std::vector<Isa> supported_isas() {
  std::vector<Isa> isas;
  for (const Build& build : runnable_builds()) isas.push_back(build.isa);
  return isas;
}

void require_supported(Isa isa) {
  std::string choices;
  for (const Build& build : runnable_builds()) {
    if (build.isa == isa) return;
    choices.append(choices.empty() ? "" : ", ").append(name_of(build.isa));
  }
  throw Error(std::string("this CPU cannot run the ").append(name_of(isa)) + " kernel; it runs " +
              choices);
}

std::unique_ptr<Kernel> make_kernel(Isa isa) {
  require_supported(isa);
  const std::vector<Build> builds = runnable_builds();
  return std::ranges::find(builds, isa, &Build::isa)->make();
}

}  // namespace bitdoku::engine
