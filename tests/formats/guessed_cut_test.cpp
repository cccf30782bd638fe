// A JSON array in a file is cut by guessing, and in memory it is not. Both must read alike.
#include <gtest/gtest.h>

#include <array>

#include "core/error.hpp"
#include "core/random.hpp"
#include "records/reader.hpp"
#include "samples.hpp"
#include "support/files.hpp"

namespace bitdoku::test {
namespace {

struct Outcome {
  Listing listing;
  std::string error;
  int right_guesses = 0;
};

// In the pipeline's order.
Outcome read_in_stages(Source& source, std::size_t batch_records) {
  Outcome outcome;
  try {
    for (Batch batch; source.read(batch, batch_records); batch.clear()) {
      if (batch.guessed_cut != nullptr) {
        batch.guessed_cut->try_cut(batch);
        outcome.right_guesses += batch.positions.empty() ? 0 : 1;
        batch.guessed_cut->settle(batch);
      }
      source.parse(batch);
      outcome.listing.add(batch);
    }
  } catch (const Error& error) {
    outcome.error = error.what();
  }
  return outcome;
}

Outcome expect_same_from_file(const std::string& text, std::size_t batch_records) {
  const ScratchFolder folder;
  const std::string path = folder.write("in.json", text);
  const ReadOptions options = reading_everything();
  const Outcome known = read_in_stages(*open_memory(path, text, options), batch_records);
  Outcome guessed = read_in_stages(*open_inputs({path}, options), batch_records);
  EXPECT_EQ(guessed.error, known.error);
  EXPECT_EQ(guessed.listing.raw, known.listing.raw);
  EXPECT_EQ(guessed.listing.puzzles, known.listing.puzzles);
  EXPECT_EQ(guessed.listing.lines, known.listing.lines);
  EXPECT_EQ(guessed.listing.fields, known.listing.fields);
  EXPECT_EQ(guessed.listing.skipped, known.listing.skipped);
  if (known.error.empty()) {
    EXPECT_EQ(guessed.listing.bytes_in, text.size());
  }
  return guessed;
}

// Most of these hold something that looks like the start of the next element.
std::string random_elements(Random& random, std::size_t count, const std::string& comma) {
  constexpr std::array kOddOnes = {
      R"({"id":1,"puzzle":"$2","parts":[{"id":2},{"id":3},{"id":4}]})",
      R"({"id":1,"puzzle":"$2","note":"a,{\"id\" ,{"})",
      R"({"puzzle":"$1","id":5})",
      R"({"id":1,"puzzle":"$-"})",
      "null",
  };
  Strings elements(count, R"({"id":0,"puzzle":"$1"})");
  for (std::size_t index = 20; index < count; ++index) {
    if (random.below(8) == 0) elements[index] = kOddOnes[random.below(kOddOnes.size())];
  }
  return with_puzzles(join(elements, comma));
}

std::string random_document(Random& random) {
  const std::string comma = std::array{",", ",\n  ", " ,\r\n", "\n,"}[random.below(4)];
  std::string list = "[" + random_elements(random, 400 + random.below(200), comma) + "]";
  switch (random.below(5)) {
    case 0: return "\xEF\xBB\xBF" + list + "\n";
    case 1: return R"({"count":3,"puzzles":)" + list + R"(,"notes":[{"id":1},{"id":2}]})";
    case 2: return R"({"train":)" + list + R"(,"test":)" + list + "}";
    case 3: return list + "\n" + list;
    default: return list;
  }
}

TEST(GuessedCut, IsRightForAnOrdinaryArray) {
  const Strings elements(1000, with_puzzles(R"({"id":0,"puzzle":"$1"})"));
  const Outcome outcome = expect_same_from_file("[" + join(elements, ",\n") + "]", 50);
  EXPECT_EQ(outcome.listing.puzzles, Strings(1000, kOne));
  EXPECT_GE(outcome.right_guesses, 15);
}

TEST(GuessedCut, ChangesNoRecord) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::string text = random_document(random);
    const Outcome outcome = expect_same_from_file(text, 1 + random.below(40));
    EXPECT_EQ(outcome.error, "");
    EXPECT_GE(outcome.listing.puzzles.size(), 350);
  }
}

TEST(GuessedCut, ChangesNoMessageAboutDamage) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    std::string text = random_document(random);
    const std::size_t at = text.size() - 1 - random.below(6000);
    if (seed % 4 == 0) {
      text.resize(at);
    } else {
      text[at] = std::string_view(R"("{}[],\)")[random.below(7)];
    }
    expect_same_from_file(text, 1 + random.below(40));
  }
}

TEST(GuessedCut, RefusesARecordPastTheLimit) {
  Random random(1);
  const ScratchFolder folder;
  const std::string path =
      folder.write("in.json", "[" + random_elements(random, 500, ",\n") + ",\n{\"id\":\"" +
                                  std::string(kLargestRecord + (4 << 20), 'x') + "\"}]");
  const Outcome outcome = read_in_stages(*open_inputs({path}, {}), 10000);
  EXPECT_HAS(outcome.error, "in.json:501: the record that starts here is not closed within 16 MiB");
  EXPECT_EQ(outcome.listing.puzzles.size(), 500);
}

}  // namespace
}  // namespace bitdoku::test
