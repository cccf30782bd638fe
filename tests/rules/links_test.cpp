#include "formats/links/lz_string.hpp"
#include "json/samples.hpp"

namespace bitdoku::test {
namespace {

// A 4x4 puzzle with a thermometer and "Café ∑" in its title, from the Python port of lz-string.
const std::string kData =
    "N4IgzglgXgpiBcAWANCALhNAbO8QGEBDAMwEuACQRCIAGEVAcwCcIATBAbXdADdCsBXXAEYGEbjAB2CNI0EBfZMAVL"
    "FcgLrIuy7ao1bVBpXpUntajegAWMRgFsA9rZhobHUFggSYYDuxAAlAGZ8IToAxBCQc3VUMHsBDHspeHYRACZkQOQUL"
    "JR05AyRHOzMguQhC0J+NEt7RgQQEDkgA";

std::string with_plus_as(const std::string& spelling) {
  std::string data;
  for (const char character : kData)
    data += character == '+' ? spelling : std::string(1, character);
  return data;
}

TEST(Links, AreReadHoweverTheyWereCopied) {
  const std::string text = "# Mine\nhttps://www.f-puzzles.com/?load=" + kData + "\r\n\n" +
                           "https://sudokupad.app/fpuzzles" + with_plus_as("%2B") +
                           "?setting-nogrid=1\n" +
                           "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles" +
                           with_plus_as(" ") + '\n' + kData;
  const Reading reading = read(text);
  ASSERT_EQ(reading.records.size(), 4) << reading.error;
  for (const ReadRecord& record : reading.records) {
    EXPECT_EQ(record.cells, "1...............");
    EXPECT_EQ(record.rules, "2x2 thermometer r3c1 r4c1");
    EXPECT_EQ(record.stored, "1234341221434321");
  }
}

TEST(Links, KeepTheirLineEndWhereverAReadStops) {
  EXPECT_EQ(read(kData + "\r\n" + kData + "\r\n").framing.line_end, "\r\n");
}

TEST(Links, KeepTheirDamageToThemselves) {
  const Texts cells =
      read("https://f-puzzles.com/?id=abc\n" + kData.substr(0, 99) + '\n' + kData + '\n').cells();
  EXPECT_EQ(
      cells,
      Texts({"!not a link with f-puzzles data in it; a short link only names a puzzle on a server",
             "!the link is damaged or cut short", "1..............."}));
}

TEST(LzString, HasWideCharactersAndALimit) {
  EXPECT_NE(io::decompress_lz_string(kData, 1000).value_or(u"").find(u"Café ∑"),
            std::u16string::npos);
  EXPECT_FALSE(io::decompress_lz_string(kData, 100));
}

}  // namespace
}  // namespace bitdoku::test
