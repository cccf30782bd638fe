#include "json/samples.hpp"

namespace bitdoku::test {
namespace {

TEST(OpenSudoku, ReadsGamesWithTheirLinesAndAttributes) {
  const Reading reading = read(
      "<?xml version='1.0' encoding='UTF-16'?>\r\n<opensudoku>\r\n<!-- <game data='$C'/> -->\r\n"
      "<folder name='a &amp; \xc3\xa9'>\r\n <game note='&#233;' data='$A' solution='$S'/>\r\n"
      " <game\r\n/>\r\n</folder><game data='$B'></game></opensudoku>");
  EXPECT_EQ(reading.error, "");
  ASSERT_EQ(reading.cells(), Texts({kA, "!the game has no attribute 'data'", kB}));
  EXPECT_EQ(reading.lines(), Lines({5, 6, 8}));
  EXPECT_EQ(reading.records[0].fields, "folder=a & \xc3\xa9;note=\xc3\xa9;solution=" + kS + ";");
  EXPECT_EQ(reading.records[0].stored, kS);
  EXPECT_EQ(reading.records[2].raw, expand("<game data='$B'></game>"));
}

TEST(OpenSudoku, ASavedGameGivesItsGivens) {
  for (const std::string_view notes : {"|-|", "|1,2,|", "|3||", "|0|12|"}) {
    std::string data = "version: 1&#10;";
    for (int cell = 0; cell < kCells; ++cell) {
      data.append(1, kS[cell]).append(notes).append(kA[cell] == '.' ? "1|" : "0|");
    }
    EXPECT_EQ(read_one("<opensudoku><game data='" + data + "'/></opensudoku>").cells, kA);
  }
}

TEST(OpenSudoku, AnySubsetOfTheGamesIsAFile) {
  expect_subsets_read_back(
      "<opensudoku>\n <folder name='a'>\n  <game data='$A'/>\n  <game data='1'/>\n </folder>\n"
      " <folder><game data='$B'/></folder>\n</opensudoku>\n");
}

TEST(OpenSudoku, BrokenXmlEndsTheRunAfterTheWholeGames) {
  const std::string start = "<opensudoku>\n<game data='$A'/>";
  EXPECT_EQ(read(start).cells(), Texts({kA}));
  EXPECT_EQ(read(start).error, "in:2: the XML is cut short");
  EXPECT_EQ(read(start + "\n<game data='12").error, "in:3: the XML is cut short");
  EXPECT_EQ(read(start + "\n</folder>").error, "in:3: broken XML: mismatched tag");
  EXPECT_EQ(read(start + "<game data='$B'>\n<game data='$C'/>").error,
            "in:3: a game lies within another: an end tag is missing");
}

TEST(OpenSudoku, AnyFaultAfterTheRootHasOneName) {
  for (const std::string rest : {"12345\" />", "<game/>", "text", "<!-- open"}) {
    EXPECT_EQ(read("<opensudoku><game data='$A'/></opensudoku>\n" + rest).error,
              "in:2: broken XML: junk after document element");
  }
}

TEST(OpenSudoku, LinesAreCountedWhereverABatchEnds) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    for (std::size_t indent = 0; indent < 300; ++indent) {
      std::string text;
      for (const char* line : {"<opensudoku>", "<game data='$A'/>", "", "<game data='$B'/>",
                               "</opensudoku>", "", "<!-- saved -->", "<a/>"}) {
        text += std::string(indent, ' ') + expand(line) + end;
      }
      const Reading reading = read_bytes(text, {}, text.size(), 1);
      ASSERT_EQ(reading.lines(), Lines({2, 4})) << indent;
      ASSERT_EQ(reading.error, "in:8: broken XML: junk after document element") << indent;
    }
  }
}

TEST(OpenSudoku, RefusesOtherXml) {
  EXPECT_EQ(read("<!DOCTYPE html>\n<html></html>").error.substr(0, 3), "in:");
  EXPECT_EQ(read("<svg/>").error,
            "in:1: this XML starts with the element 'svg', and only OpenSudoku XML is read");
  EXPECT_EQ(read("<!DOCTYPE opensudoku [<!ENTITY a 'b'>]><opensudoku/>").error,
            "in:1: the XML declares entities, which are not read");
  std::string deep = "<opensudoku>";
  for (int level = 0; level < 100; ++level) deep += "<a>";
  EXPECT_EQ(read(deep).error, "in:1: the XML is nested more than 64 levels deep");
}

}  // namespace
}  // namespace bitdoku::test
