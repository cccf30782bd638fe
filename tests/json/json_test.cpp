#include <algorithm>

#include "formats/json/scanner.hpp"
#include "formats/table.hpp"
#include "json/samples.hpp"
#include "support/files.hpp"

namespace bitdoku::test {
namespace {

using namespace io;

// The grid as an array, flat or of rows, with each digit between `quote`s.
std::string as_array(const std::string& grid, bool has_rows, const std::string& blank,
                     const std::string& quote = "", const std::string& suffix = "") {
  std::string text = has_rows ? "[[" : "[";
  for (std::size_t cell = 0; cell < grid.size(); ++cell) {
    if (cell > 0) text += has_rows && cell % kSide == 0 ? "], [" : ", ";
    if (grid[cell] == '.') {
      text += blank;
    } else {
      text.append(quote).append(1, grid[cell]).append(suffix).append(quote);
    }
  }
  return text + (has_rows ? "]]" : "]");
}

std::string rows_of(const std::string& grid, const std::string& separator) {
  std::string text = grid.substr(0, kSide);
  for (int row = 1; row < kSide; ++row) text += separator + grid.substr(row * kSide, kSide);
  return text;
}

std::string with_zeros(std::string grid) {
  std::replace(grid.begin(), grid.end(), '.', '0');
  return grid;
}

std::string repeat(const std::string& text, int count) {
  std::string all;
  for (int copy = 0; copy < count; ++copy) all += text;
  return all;
}

TEST(Json, ReadsEverySpellingOfAGridInEveryPlace) {
  for (const std::string& grid :
       {std::string("'$A'"), "'" + rows_of(kA, "\\n") + "'", "['" + rows_of(kA, "','") + "']",
        with_zeros(kA), as_array(kA, false, "0"), as_array(kA, true, "0"),
        as_array(kA, true, "null"), as_array(kA, true, "-1"), as_array(kA, false, "'.'", "'"),
        as_array(kA, true, "''", "'"), as_array(kA, true, "' '"),
        as_array(kA, true, "NaN", "", ".0")}) {
    for (const std::string_view place :
         {"[@,@]", "{'puzzle':@}\n{'puzzle':@}\n", "[{'x':@,'n':1},{'x':@}]", "{'k1':@,'k2':@}",
          "{'all':{'list':[{'board':@},{'board':@}]}}"}) {
      std::string sketch(place);
      for (int copy = 0; copy < 2; ++copy) sketch.replace(sketch.find('@'), 1, grid);
      EXPECT_EQ(read(sketch).cells(), Texts({kA, kA})) << sketch;
    }
  }
  EXPECT_EQ(read_one(as_array(kA, true, "0")).cells, kA);
  EXPECT_EQ(read_one(as_array(kA, false, "null")).cells, kA);
}

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long sketches take two lines.
TEST(Json, FindsTheRecordsOfEveryLayout) {
  for (
      const std::string_view sketch : {
          "['$A','$B','$C',]",
          "```json\n// it's\n[\n'$A','$B','$C']\n```\n",
          "```\n{'puzzle':'$A'}\n{'puzzle':'$B'}\n{'puzzle':'$C'}\n```",
          "['$A',{'puzzle':'$B'},{'board':'$C'}]",
          "[{'puzzle':'$A'},'$B',{'quiz':'$C'}]",
          "['$A']['$B']\n\xef\xbb\xbf['$C']",
          "{\n'puzzle':'$A'\n}{'puzzle':'$B'},\n{'puzzle':\n'$C'}",
          "{'puzzle':'A pack','tags':['a'],'example':'$S','items':['$A','$B','$C'],'n':3}",
          "{'authors':[{'name':'x'}],'easy':[{'grid':'$A'}],'hard':[{'grid':'$B'},{'grid':'$C'}]}",
          "{'easy':{'a':{'board':'$A'}},'hard':{'b':{'board':'$B'},'c':{'board':'$C'}}}",
          "{'easy':{'1':{'board':'$A'}},'hard':{'1':{'board':'$B'},'2':{'board':'$C'}}}",
          "{'version':2,'meta':{'x':1},'made':'today','p1':'$A','p2':'$B','p3':'$C','k':3}",
          "{'featured':{'puzzle':'$A'},'more':[{'puzzle':'$B'},{'puzzle':'$C'}]}",
          "[{'level':1,'set':[{'puzzle':'$A'}]},{'set':[]},{'set':[{'puzzle':'$B'},{'puzzle':'$C'}]"
          "}]",
          "{'rows':[{'n':0,'row':{'puzzle':'$A'}},{'row':{'puzzle':'$B'}},{'row':{'puzzle':'$C'}}]"
          "}",
          "{'new':{'grids':[{'value':'$A'}]}}\n{'new':{'grids':[{'value':'$B'},{'value':'$C'}]}}\n",
          "[{'steps':['$B',{'board':'$C'}],'puzzle':'$A'},{'puzzle':'$B'},{'puzzle':'$C'}]",
          "{'columns':['id','puzzle','solution'],'data':[[1,'$A','$S'],[2,'$B',null],[3,'$C','']]}",
          "['$A','$S']\n['$B','$S']\n['$C','$S']\n",
          "{'schema':{'puzzle':{'type':'string'}},'data':[{'puzzle':'$A'},{'puzzle':'$B'},{'puzzle'"
          ":'$C'}]}",
          "# a comment\n\n{'puzzle':'$A'}\n// another\n {'puzzle':'$B'} \n\n{'puzzle':'$C'}",
      }) {
    const Reading reading = read(sketch);
    EXPECT_EQ(reading.error, "") << sketch;
    EXPECT_EQ(reading.cells(), Texts({kA, kB, kC})) << sketch;
  }
}
// NOLINTEND(bugprone-suspicious-missing-comma)

TEST(Json, SolutionsListedApartAreNotTakenForPuzzles) {
  for (const std::string_view sketch :
       {"{'puzzles':['$A','$B'],'solutions':['$S','$S']}", "{'y':['$S','$S'],'x':['$A','$B']}",
        "{'puzzle':{'0':'$A','1':'$B'},'solution':{'0':'$S','1':'$S'},'n':{'0':1,'1':2}}"}) {
    const Reading reading = read(sketch, {});
    EXPECT_EQ(reading.error, "") << sketch;
    EXPECT_EQ(reading.cells(), Texts({kA, kB})) << sketch;
    EXPECT_NE(read(sketch).error.find("listed apart"), std::string::npos) << sketch;
  }
}

TEST(Json, FindsTheStoredSolutionByNameOrContent) {
  for (const std::string_view sketch :
       {"{'Answer':'$S','Question':'$A'}", "{'b':'$S','a':'$A'}", "{'board':'$S','puzzle':'$A'}",
        "{'puzzle':{'grid':'$A'},'solution':{'grid':'$S'}}", "[['$A','$S']]",
        "[{'messages':[{'content':'$A'},{'content':'$S'}]}]"}) {
    const ReadRecord record = read_one(sketch);
    EXPECT_EQ(record.cells, kA) << sketch;
    EXPECT_EQ(record.stored, kS) << sketch;
  }
  EXPECT_EQ(read_one("{'puzzle':'$A','solution':" + as_array(kS, true, "0") + "}").stored, kS);
  EXPECT_EQ(read_one("{'puzzle':'$A','solution':" + kS + "}").stored, kS);
  EXPECT_FALSE(read("{'puzzle':'$A','answer':'B','solutions':1}").has_stored_solutions);
  EXPECT_EQ(read("{'puzzle':'$A'}\n{'puzzle':'$A','solution':'$S'}").records[1].stored, kS);
}

TEST(Json, TheLikeliestNameWins) {
  const std::string other = kMultipleSmallest;
  for (const std::string& sketch : {
           "{'puzzle':'$A','output':'" + other + "','solution':'$S'}",
           "{'puzzle':'$A','output':'" + other + "','label':'$S'}",
           "{'puzzle':'$A','model':{'answer':'" + other + "'},'answer':'$S'}",
           "{'shots':[{'puzzle':'$B','solution':'" + other + "'}],'puzzle':'$A','solution':'$S'}",
           std::string("{'input':'$B','puzzle':'$A','solution':'$S'}"),
           std::string("{'grid':'$A','board':'$A','solved':'$S','answer':'$S'}"),
       }) {
    const ReadRecord record = read_one(sketch);
    EXPECT_EQ(record.cells, kA) << sketch;
    EXPECT_EQ(record.stored, kS) << sketch;
  }
  EXPECT_EQ(read_one("{'puzzle':'$A','output':'$S','solution':null}").stored, "");
}

TEST(Json, NeverGuessesBetweenGrids) {
  const std::string other(kA.rbegin(), kA.rend());
  const std::string prompt =
      "Solve this, step by step, and then say how you went about it: " + kA.substr(1);
  const std::vector<std::pair<std::string, std::string>> refusals = {
      {"{'grid':'$A','board':'" + other + "'}", "'grid' and 'board' could each be the puzzle"},
      {repeat("{'x':'$A','z':'" + other + "'}\n", 2), "'x' and 'z' could each be the puzzle"},
      {"[['$A','$S','" + kMultipleSmallest + "'],['$A','$S','$S']]",
       "2 and 3 could each be the solution"},
      {"{'puzzle':'$A','label':'$S','answer':'" + kS.substr(1) + "1'}",
       "could each be the solution"},
      {repeat("{'story':'" + prompt + "','completion':'$S'}\n", 2),
       "'completion' holds full grids"},

      {"{'y':[" + repeat("'$S',", 70) + "'$S'],'x':['$A']}", "may be their solutions"},
  };
  for (const auto& [sketch, cause] : refusals) {
    EXPECT_NE(read(sketch).error.find(cause), std::string::npos) << sketch << read(sketch).error;
  }
  const std::string index = "{'index':[" + repeat("1234567,", 1'100'000) + "0],'data':";
  EXPECT_NE(read_bytes(expand(index + "[['$A','$S']]}"), {}).error.find("too far"),
            std::string::npos);
}

TEST(Json, AFaultyFirstRecordDoesNotChangeWhatARecordIs) {
  const std::string unfinished = "." + kS.substr(1);
  const std::vector<Texts> firsts = {
      {"{'x':'$A','y':'" + kS.substr(1) + "'}", kA, "!80 cells instead of 81"},
      {"{'x':'$A','y':'" + unfinished + "'}", kA, unfinished},
      {"{'x':'$A'}", kA, ""},
      {"{'x':null,'y':'$S'}", "!null in place of a grid", kS}};
  const std::string sound = "{'x':'$A','y':'$S'}";
  for (const Texts& first : firsts) {
    for (const std::string& sketch :
         {first[0] + "\n" + sound + "\n", "[" + first[0] + "," + sound + "]"}) {
      for (const std::string field : {"", "y"}) {
        const Reading reading = read(sketch, reading_everything({.solution_field = field}));
        ASSERT_EQ(reading.cells(), Texts({first[1], kA})) << sketch << reading.error;
        EXPECT_EQ(reading.records[0].stored, first[2]) << sketch;
        EXPECT_EQ(reading.records[1].stored, kS) << sketch;
      }
    }
  }
}

TEST(Json, AMisnamedSolutionFieldIsNamedAfterALongFirstRecord) {
  const std::string lines = expand("{'t':'" + repeat("x y ", 40000) + "','puzzle':'$A'}\n{}\n");
  EXPECT_EQ(read_bytes(lines, {.format = "jsonl", .solution_field = "nope"}).error,
            "in: the first records have no nope, which --solution-field names");
}

TEST(Json, RowsOfATableAreNamedByNumber) {
  const Reading reading =
      read("{'columns':['a','b','c'],'index':[0,1],'data':[['$S','$A','$S'],['$S','$B',null]]}",
           reading_everything({.puzzle_field = "2", .solution_field = "3"}));
  ASSERT_EQ(reading.cells(), Texts({kA, kB}));
  EXPECT_EQ(reading.records[0].stored, kS);
  EXPECT_EQ(reading.records[1].stored, "");
}

TEST(Json, ReadsWhatPythonWritesBesideAPuzzle) {
  EXPECT_EQ(
      read_one(R"({'n':-100000000000000000000,'t':'\ud83d\\ud83d\ud83d\ude00','puzzle':'$A'})")
          .fields,
      "n=-100000000000000000000;t=\xef\xbf\xbd\\ud83d\xf0\x9f\x98\x80;");
}

TEST(Json, ReadsWhatWeWrite) {
  const Reading reading = read(
      "{'puzzle':'$C','solution':null,'status':'unsolvable'}\n"
      "{'puzzle':null,'solution':null,'status':'malformed'}\n"
      "{'puzzle':'$A','solution':'$S','status':'unique'}\n");
  EXPECT_EQ(reading.cells(), Texts({kC, "!null in place of a grid", kA}));
  EXPECT_TRUE(reading.has_stored_solutions);
  EXPECT_EQ(reading.records[0].stored, "");
  EXPECT_EQ(reading.records[2].stored, kS);
}

TEST(Json, CluesAreACountOrThePuzzle) {
  EXPECT_EQ(read_one("{'clues':25,'puzzle':'$A'}").clues, 25);
  EXPECT_EQ(read_one("{'puzzle':'$A','num_givens':'24'}").clues, 24);
  const ReadRecord record = read_one("{'clues':'$A'}");
  EXPECT_EQ(record.cells, kA);
  EXPECT_EQ(record.clues, -1);
}

TEST(Json, FieldsCanBeNamedByPath) {
  const std::string_view sets =
      "{'train':[{'puzzle':'$A','p':{'q':'$B'},'guess':['$C','$S']}],"
      "'test':[{'puzzle':'$B','p':{'q':'$C'}},{'puzzle':'$C','p':{'q':'$A'}}]}";
  const auto cells_at = [&](const std::string& path) {
    return read(sets, {.puzzle_field = path}).cells();
  };
  EXPECT_EQ(cells_at("p.q"), Texts({kB, kC, kA}));
  EXPECT_EQ(cells_at("/p/q"), Texts({kB, kC, kA}));
  EXPECT_EQ(cells_at("test"), Texts({kB, kC}));
  EXPECT_EQ(cells_at("$.test[*].p['q']"), Texts({kC, kA}));
  EXPECT_EQ(
      read(sets, reading_everything({.solution_field = "train[].guess[1]"})).records[0].stored, kS);
  EXPECT_EQ(read_one("{'puzzle':'$A','solution':'$S'}", {.puzzle_field = "solution"}).cells, kS);
  EXPECT_EQ(read_one("{'a.b':'$B','puzzle':'$A'}", {.puzzle_field = "a.b"}).cells, kB);
  EXPECT_EQ(read("['$A','$B']\n['$B','$C']\n", {.puzzle_field = "2"}).cells(), Texts({kB, kC}));
  EXPECT_EQ(read(sets, {.puzzle_field = "nope"}).error,
            "in: this JSON has no puzzle at nope, which --puzzle-field names");
  EXPECT_EQ(read(sets, {.solution_field = "nope"}).error,
            "in: the first records have no nope, which --solution-field names");
}

TEST(Json, KeepsTheOtherFields) {
  EXPECT_EQ(read_one("{'n':1.50,'t':'a\\'\\u00e9','puzzle':'$A','x':[1,\n 2],'y':null}").fields,
            "n:1.50;t=a\"\xc3\xa9;x:[1,2];y:null;");
  EXPECT_EQ(read_one("{'by':'Ren\xe9\x80','id':123456789012345678901234,'puzzle':'$A'}").fields,
            "by=Ren\xc3\xa9\xe2\x82\xac;id=123456789012345678901234;");
  EXPECT_EQ(read_one("{'id':1,'data':{'grid':'$A','solution':'$S'}}").fields,
            "id:1;data.solution=" + kS + ";");
  const Reading keyed = read("{'a':{'puzzle':'$A','key':1},'b':{'puzzle':'$B'}}");
  EXPECT_EQ(keyed.field_names, Texts({"record_key", "key"}));
  EXPECT_EQ(keyed.records[0].fields, "record_key=a;key:1;");
}

TEST(Json, ReadsOtherSizes) {
  const std::string small = "1..4.4....313.42";
  const ReadRecord record = read_one("{'puzzle':[[1,0,0,4],[0,4,0,0],[0,0,3,1],[3,0,4,2]]}");
  EXPECT_EQ(record.cells, small);
  EXPECT_EQ(record.rules, "2x2");
  EXPECT_EQ(read_one("{'puzzle':1004040000313042}").cells, small);
  EXPECT_EQ(read("[" + repeat("'" + small + "',", 16) + "]").cells(), Texts(16, small));
  EXPECT_EQ(read_one("{'grid':[16,10" + repeat(",0", 254) + "]}").cells,
            "16 10" + repeat(" .", 254));
  // The size is that of most puzzles, even if the first is cut to 16 cells.
  EXPECT_EQ(read("{'puzzle':'" + small + "'}\n{'puzzle':'$A'}\n").cells().back(), kA);
}

TEST(Json, CountsLinesWithAnyLineEnd) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const auto read_with_ends = [&](std::string_view sketch) {
      std::string text;
      for (const char byte : sketch) text += byte == '\n' ? end : std::string(1, byte);
      return read(text);
    };
    const Reading array = read_with_ends("[\n{'puzzle':\n'$A'},\n\n'$B']\n");
    EXPECT_EQ(array.format, "json");
    EXPECT_EQ(array.lines(), Lines({2, 5}));
    const Reading lines = read_with_ends("{'puzzle':'$A'}\n\n{'puzzle':'$B'}");
    EXPECT_EQ(lines.format, "jsonl");
    EXPECT_EQ(lines.lines(), Lines({1, 3}));
    EXPECT_EQ(lines.framing.line_end, end);
  }
}

TEST(Json, AnySubsetOfTheRecordsIsAFile) {
  expect_subsets_read_back("{'puzzle':'$A'}\r\n{'puzzle':'12'}\r\n{'puzzle':'$B'}");
  expect_subsets_read_back("{'n':3,'all':[{'puzzle':'$A'},{'puzzle':'12'},{\n'puzzle':'$B'}]}");
  expect_subsets_read_back("['$A','$B1','$S']");
  expect_subsets_read_back("{'x':{'a':{'grid':'$A'}},'y':{'b':{'grid':'1'},'c':{'grid':'$C'}}}");
  expect_subsets_read_back("{\n'puzzle':'$A'}\n{'puzzle':'$B'}");
  EXPECT_EQ(read("{'a1' : '$A','a2':'$B'}").copy(1), expand("{\n'a1' : '$A'\n}\n"));
  EXPECT_EQ(read("{'x':{'1':'$A'},'y':{'1':'$B'}}").copy(3), expand("[\n'$A',\n'$B'\n]\n"));
}

TEST(Json, TheFirstRecordOnAPipeSettlesTheFormat) {
  for (const std::string_view start :
       {"{'puzzle':'$A'}\n", "[\n{'puzzle':'$A'},", "{\n'puzzle':'$A'\n}"}) {
    EXPECT_NE(detect_format("in", {expand(start)}, {}), nullptr) << start;
  }
}

TEST(Json, StreamsWhatIsLongerThanAnyLookAhead) {
  const std::string many = repeat(expand("{'puzzle':'$A'},\n"), 2000);
  const std::string essay = repeat("words \\\" [ ", 20000);
  const std::string bytes = expand("{'notes':['" + essay + "'],'a':[") + many +
                            expand("'$B'],'b':{'c':[{'x':'" + essay + "','puzzle':'$C'},") + many +
                            "]}}";
  const Reading reading = read_bytes(bytes, {});
  ASSERT_EQ(reading.records.size(), 4002);
  EXPECT_EQ(reading.records[2001].cells, kC);
  EXPECT_EQ(reading.records.back().line, 4000);
  EXPECT_TRUE(read_bytes(bytes, {}, 4093, 1) == reading);
}

TEST(Json, ARecordReadsTheSameAloneAndAmongItsLikes) {
  for (const std::string& grid :
       {std::string("'$A'"), as_array(kA, true, "0"), as_array(kA, false, "'.'", "'")}) {
    const std::string usual = expand("{'id':-1.5,'t':'a\\n','arrows':[],'puzzle':" + grid +
                                     ",'solution':'$S','clues':25,'ok':true}\n");
    const std::string likes = repeat(usual, 3);
    const std::string lone = usual + "\n\n";
    for (std::size_t at = 0; at + 1 < usual.size();
         at += at < 50 || at + 30 > usual.size() ? 1 : 7) {
      for (const char byte : std::string_view("0./\"\\ e]\t\xe9")) {
        std::string changed = usual;
        changed[at] = byte;
        const Reading among = read_bytes(likes + changed, reading_everything());
        const Reading alone = read_bytes(lone + changed, reading_everything());
        ASSERT_TRUE(among.records.back() == alone.records.back()) << changed;
      }
    }
  }
}

TEST(JsonScanner, FollowsEscapesAcrossBlocks) {
  for (std::size_t before = 0; before < 140; ++before) {
    for (const std::string_view inside : {"\\\"]", "\\\\", "\\\\\\\"}", "|{\t\xe9"}) {
      const std::string value = "[\"" + std::string(before, 'x') + std::string(inside) + "\",{}]";
      const json::Extent extent = json::scan_value(value + ",\"\n]");
      EXPECT_TRUE(extent.is_whole()) << value;
      EXPECT_EQ(extent.size, value.size()) << value;
    }
  }
}

TEST(Json, ReadsTheReferenceFiles) {
  const auto table = reference_file("expected.tsv");
  if (!table) GTEST_SKIP();
  for (const std::string& line : split(read_file(*table))) {
    const Texts row = split(line, '\t');
    if (row[0].find(".json") == std::string::npos && !row[0].ends_with(".opensudoku")) continue;
    const Reading reading = read_bytes(read_file(*reference_file(row[0])), reading_everything());
    EXPECT_EQ(reading.error, "");
    EXPECT_EQ(std::to_string(reading.records.size()), row[1]) << row[0];
    for (const ReadRecord& record : reading.records) {
      ASSERT_FALSE(record.cells.starts_with('!') || record.stored.starts_with('!'))
          << row[0] << record.cells << record.stored;
    }
  }
}

}  // namespace
}  // namespace bitdoku::test
