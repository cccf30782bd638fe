#include "formats/sniff.hpp"

#include "samples.hpp"
#include "support/files.hpp"

namespace bitdoku::test {
namespace {

Sniffed sniff_bytes(const std::string& bytes) {
  const ScratchFolder folder;
  return sniff(folder.write("file", bytes), {});
}

TEST(Sniff, NamesTheFieldOfEachRole) {
  const Sniffed table = sniff_bytes(with_puzzles("2\nid\tquiz\t\tclues\n1\t$1\t$s\t25\n"));
  EXPECT_EQ(table.format, "csv");
  EXPECT_EQ(table.container, "plain");
  EXPECT_EQ(table.clues_field, "clues");
  EXPECT_EQ(join(table.options, " "),
            "--from tsv --box 3x3 --puzzle-field quiz --solution-field 3");
  EXPECT_EQ(table.shard_obstacle, "");
  EXPECT_EQ(table.stated_records, 2);
  EXPECT_EQ(table.stated_records_line, 1);

  const Sniffed json = sniff_bytes(with_puzzles(R"([{"data":{"grid":"$1"},"answer":"$s"}])"));
  EXPECT_EQ(json.puzzle_field, "data.grid");
  EXPECT_EQ(json.solution_field, "answer");
  EXPECT_EQ(json.shard_obstacle, "its records are not a line each");
}

TEST(Sniff, SeesThroughTheBytes) {
  const Sniffed packed = sniff_bytes(gzip(to_utf16("A..D.D....CAC.DB\n", false)));
  EXPECT_EQ(packed.container, "gzip");
  EXPECT_EQ(packed.encoding, "utf-16le");
  EXPECT_EQ(join(packed.options, " "), "--from line --box 2x2 --symbols ABCD");
  EXPECT_EQ(sniff_bytes("Ren\xe9\n" + kOne).encoding, "windows-1252");
}

}  // namespace
}  // namespace bitdoku::test
