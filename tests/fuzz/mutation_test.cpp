// The fuzzers' checks, on a fixed series of damaged copies of their seeds.
#include <glob.h>
#include <gtest/gtest.h>

#include "core/random.hpp"
#include "fuzz/properties.hpp"
#include "fuzz/reading.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

using namespace io;

constexpr int kMutantsOfEachSeed = 120;

std::vector<std::string> seed_paths(const std::string& family) {
  glob_t found{};
  ::glob((BITDOKU_SEEDS "/" + family + "/*").c_str(), 0, nullptr, &found);
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  ::globfree(&found);
  return paths;
}

void mutate(std::string& bytes, Random& random) {
  constexpr std::string_view kTelling = "\n\r\t \"\\,:;[]{}<>/&|#-.019ax\xe9";
  const std::size_t at = random.below(bytes.size() + 1);
  const std::size_t length = 1 + random.below(random.below(2) == 0 ? 3 : 100);
  const char byte = kTelling[random.below(kTelling.size())];
  switch (random.below(6)) {
    case 0: bytes.erase(at, length); break;
    case 1: bytes.insert(at, 1, byte); break;
    case 2: bytes.replace(at, 1, 1, byte); break;
    case 3: bytes.insert(random.below(bytes.size() + 1), bytes.substr(at, length)); break;
    case 4: bytes.erase(std::min(bytes.find(byte, at), bytes.size()), 1); break;
    default: bytes.resize(at);
  }
}

class Mutation : public testing::TestWithParam<std::string> {};

TEST_P(Mutation, SeedsAreRead) {
  ASSERT_FALSE(seed_paths(GetParam()).empty());
  for (const std::string& path : seed_paths(GetParam())) {
    const Reading reading = read_bytes(read_file(path), reading_everything());
    ASSERT_EQ(reading.error, "") << path;
    ASSERT_FALSE(reading.records.empty()) << path;
    EXPECT_NE(reading.records[0].cells[0], '!') << path << reading.records[0].cells;
  }
}

TEST_P(Mutation, PropertiesHoldForDamagedSeeds) {
  for (const std::string& path : seed_paths(GetParam())) {
    const std::string seed = read_file(path);
    for (int mutant = 0; mutant < kMutantsOfEachSeed; ++mutant) {
      Random random(seed.size(), mutant);
      std::string bytes = seed;
      for (int change = 0; change < mutant % 4; ++change) mutate(bytes, random);
      const std::string broken = broken_property(bytes, options_for(GetParam(), random.next()));
      if (broken.empty()) continue;
      ADD_FAILURE() << path << ", mutant " << mutant << ": " << broken << '\n' << bytes;
      break;
    }
  }
}

TEST(Reads, MayEndInAQuotedFieldThatStartsLikeTheHeader) {
  const std::string header = "puzzle,\"note\n";
  const std::string row = kUniquePuzzle + ",a\n";
  const std::string text = header + row + row + header + "more\"\n" + row;
  EXPECT_EQ(read_bytes(text, {}, 1, 1).lines(), (std::vector<std::uint64_t>{2, 3, 4, 6}));
}

INSTANTIATE_TEST_SUITE_P(Formats, Mutation, testing::Values("json", "text", "xml"),
                         [](const auto& family) { return family.param; });

}  // namespace
}  // namespace bitdoku::test
