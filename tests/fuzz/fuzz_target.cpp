// A libFuzzer target for the readers of BITDOKU_FAMILY. docs/architecture.md shows how to run it.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "fuzz/properties.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace bitdoku::test;
  const std::string bytes(data, data + size);
  const Checks checks = std::hash<std::string>{}(bytes) % 32 == 0 ? Checks::kAll : Checks::kQuick;
  // The size picks the options, so that every input is also a file that bitdoku can be run on.
  const std::string broken = broken_property(bytes, options_for(BITDOKU_FAMILY, size), checks);
  if (broken.empty()) return 0;
  std::fprintf(stderr, "broken property: %s\n", broken.c_str());
  std::abort();
}
