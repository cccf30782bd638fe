// A file is taken at its word: about its rules, its sizes, and where its puzzles are.
#include <fmt/format.h>

#include "rules/catalog.hpp"
#include "samples.hpp"

namespace bitdoku::test {
namespace {

const std::string kSmall = "1..4.4....313.42";
const std::string kSmallSolved = "1324241342313142";

Listing read_json(const std::string& sketch, const ReadOptions& options = {}) {
  return read(replaced(sketch, "'", "\""), options);
}

// The record with one more field, after plain ones that start the fast paths, as CSV and as JSON.
std::vector<Listing> with_field(const std::string& name, const std::string& value,
                                const std::string& puzzle = kOne) {
  std::string csv = "puzzle," + name + "\n";
  std::string json;
  for (const std::string& text : {std::string(), std::string(), std::string(), value}) {
    csv += join({puzzle, ",\"", text, "\"\n"}, "");
    json += join({"{'puzzle':'", puzzle, "','", name, "':'", text, "'}\n"}, "");
  }
  return {read(csv), read_json(json)};
}

TEST(StatedRules, ThatWeCanApplyAreApplied) {
  for (const auto& [name, value] : std::vector<std::pair<std::string, std::string>>{
           {"variant", "diagonal"}, {"Type", "Sudoku X"}, {"is_diagonal", "True"}}) {
    for (const Listing& listing : with_field(name, value)) {
      ASSERT_EQ(listing.general.size(), 1) << name;
      EXPECT_TRUE(listing.general[0].rules.main_diagonal && listing.general[0].rules.anti_diagonal);
      EXPECT_EQ(listing.puzzles, Strings(4, kOne));
    }
  }
  const std::string six = "123456" + std::string(30, '.');
  for (const auto& [name, value] :
       {std::pair("box_rows", "3"), {"box_width", "2"}, {"box", "3x2"}}) {
    for (const Listing& listing : with_field(name, value, six)) {
      EXPECT_EQ(listing.general.at(2).rules.shape, Shape::boxed(2, 3)) << name;
      EXPECT_EQ(listing.general.at(3).rules.shape, Shape::boxed(3, 2)) << name;
    }
  }
  EXPECT_EQ(read_json("{'variant':'x','puzzle':'$1','solution':'$s'}").stored, Strings{kSolved});
}

TEST(StatedRules, ThatAreOnlyOnOrOffAreAppliedByName) {
  for (const auto& [name, value] :
       std::vector<std::pair<std::string, std::string>>{{"variant", "Anti-Knight Sudoku"},
                                                        {"type", "antiknight"},
                                                        {"is_anti_knight", "1"},
                                                        {"anti_knight", "True"}}) {
    for (const Listing& listing : with_field(name, value)) {
      ASSERT_EQ(listing.general.size(), 1) << name;
      EXPECT_EQ(listing.general[0].rules.clues, std::vector{Clue{&engine::kAntiKnight}}) << name;
    }
  }
}

// The boxes, but that r1c4 and r3c3 have changed places.
std::string jigsaw_map(std::string_view labels) {
  std::string map;
  for (int cell = 0; cell < kCells; ++cell) map += labels[cell / 27 * 3 + cell % kSide / 3];
  std::swap(map[3], map[20]);
  return map;
}

TEST(StatedRules, AMapOfRegionsBesideAPuzzleIsAppliedUnderAnyName) {
  for (const char* labels : {"123456789", "012345678", "ABCDEFGHI"}) {
    for (const std::string sketch :
         {"$1 $m\n", "$m $1\n", "$1,$m\n", "$1:$m:$s\n", "$1 $s $m\n", "$1\t$m\t$s\n",
          "puzzle,regions\n$1,$m\n", "layout,puzzle,solution\n$m,$1,$s\n",
          R"({"puzzle":"$1","shape":"$m"})", R"({"a":"$m","b":"$1","c":"$s"})"}) {
      const std::string text = replaced(sketch, "$m", jigsaw_map(labels));
      const std::string record = text.substr(text.rfind('\n', text.size() - 2) + 1);
      const Listing listing = read(join({text, record, record, record}, "\n"));
      EXPECT_EQ(listing.puzzles, Strings(4, kOne)) << text;
      EXPECT_EQ(listing.stored, Strings(4, sketch.find("$s") == sketch.npos ? "" : kSolved))
          << text;
      ASSERT_EQ(listing.general.size(), 4) << text;
      EXPECT_EQ(listing.general[3].rules.clues.size(), kSide) << text;
      EXPECT_EQ(listing.general[3].rules.clues[0].cells,
                (std::vector{0, 1, 2, 3, 9, 10, 11, 18, 19}))
          << text;
    }
  }
}

TEST(StatedRules, AMapOfTheRowsIsNoJigsaw) {
  std::string rows;
  for (int cell = 0; cell < kCells; ++cell) rows += "ABCDEFGHI"[cell / kSide];
  for (const std::string head : {"$1 ", "puzzle,row_of_cell\n$1,"}) {
    const Listing listing = read(head + rows + '\n');
    EXPECT_EQ(listing.puzzles, Strings{kOne});
    EXPECT_TRUE(listing.general.empty());
  }
}

TEST(StatedRules, AnXBesideTheWordSudokuIsTheDiagonals) {
  for (const std::string title : {"Sudoku X", "X-Sudoku 12", "Daily sudoku-x, hard"}) {
    EXPECT_HAS(read(title + "\n$g\n").causes.at(0), "--diagonals");
    EXPECT_EQ(read(title + "\n$g\n", {.diagonals = true}).puzzles, Strings{kOne});
  }
  for (const std::string title : {"Sudoku x 100", "Sudoku XL", "Box Sudoku", "MAX Sudoku"}) {
    EXPECT_EQ(read(title + "\n$g\n").puzzles, Strings{kOne}) << title;
  }
}

TEST(StatedRules, ThatWeDoNotApplyAreNamed) {
  for (const auto& [name, value] : std::vector<std::pair<std::string, std::string>>{
           {"type", "killer"},
           {"variant", "Frobnicated"},
           {"is_jigsaw", "yes"},
           {"rules", "Ordinary Sudoku. Each cage adds up to its number."},
           {"rules", "Draw a snake whose friendly parts never touch each other orthogonally."},
           {"visual_elements", "[{type: lines}]"}}) {
    for (const Listing& listing : with_field(name, value)) {
      EXPECT_EQ(listing.puzzles, (Strings{kOne, kOne, kOne, "!"})) << name;
      EXPECT_HAS(listing.causes.back(), name);
    }
  }
  EXPECT_HAS(read_json("{'prompt':'Solve this diagonal Sudoku: $1'}").causes.at(0), "--diagonals");
  EXPECT_EQ(read_json("{'prompt':'Solve this diagonal Sudoku: $1'}", {.diagonals = true}).puzzles,
            Strings{kOne});
  EXPECT_HAS(refusal_of(with_puzzles(R"({"variant":"killer","all":["$1"]})")), "'variant' stands");
  EXPECT_HAS(read("Killer Sudoku 1\n$g\n").causes.at(0), "its title speaks of 'Killer'");
}

TEST(StatedRules, OrdinaryMetadataRaisesNoAlarm) {
  for (const auto& [name, value] : std::vector<std::pair<std::string, std::string>>{
           {"type", "x"},
           {"type", "generated"},
           {"variant", "Classic Sudoku"},
           {"variant", "9x9"},
           {"difficulty", "killer"},
           {"symmetry", "diagonal"},
           {"is_diagonal", "False"},
           {"box_rows", "3"},
           {"box_width", "30"},
           {"visual_elements", "[]"},
           {"rules", "Normal 9x9 sudoku rules apply."},
           {"rules", "Fill the grid so that every row, column and box holds each digit once."}}) {
    for (const Listing& listing : with_field(name, value)) {
      EXPECT_EQ(listing.puzzles, Strings(4, kOne)) << name << value;
      EXPECT_TRUE(listing.general.empty()) << name << value;
    }
  }
  const std::string killer = "{'type':'killer','puzzle':'$1','cages':[{'sum':3,'cells':['r1c1']}]}";
  EXPECT_EQ(read_json(killer).puzzles, Strings{kOne});
}

TEST(StatedRules, InTextCostTheirOwnGridOnly) {
  std::string map;
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) map += "123456789"[row / 3 * 3 + column / 3];
    map += '\n';
  }
  for (const std::string& rules : {std::string("Cages\n17: r1c4 r1c5\n"), "Regions\n" + map, map}) {
    const Listing listing = read("$g\n\n$g\n\n" + rules + "\n$g\n");
    EXPECT_EQ(listing.puzzles, (Strings{kOne, "!", kOne})) << rules;
    EXPECT_HAS(listing.raw.at(1), rules);
  }
  expect_records("12: r1c1 r1c2\n$1\n", "! $1");
}

TEST(Sizes, ANearlyEmptyLargeGridIsNoListOfSmallOnes) {
  for (const int side : {16, 64}) {
    Strings rows(side, '[' + join(Strings(side, "0"), ",") + ']');
    rows[3][1] = '2';
    const Listing listing = read_json("{'puzzle':[" + join(rows, ",") + "]}");
    ASSERT_EQ(listing.general.size(), 1) << side;
    EXPECT_EQ(listing.general[0].rules.shape.side, side);
  }
  EXPECT_EQ(read_json("{'puzzle':['" + join(Strings(16, kSmall), "','") + "']}").general.size(),
            16);
}

TEST(Refusals, NameTheShapesThatWeDoNotRead) {
  Strings places;
  for (int cell = 0; cell < kCells; ++cell) {
    if (kOne[cell] != '.')
      places.push_back(fmt::format("{},{},{}", cell / kSide, cell % kSide, kOne[cell]));
  }
  EXPECT_HAS(refusal_of("row,column,digit\n" + join(places, "\n")), "the givens' places");
  EXPECT_HAS(read_json("{'puzzle':[[" + join(places, "],[") + "]]}").causes.at(0),
             "the givens' places");
  EXPECT_HAS(refusal_of(R"({"cells":[{"x":0,"y":0,"value":5}]})"), "all its cells, blanks too");
  EXPECT_HAS(refusal_of(replaced(join(rows_of_grid(kOne), "\n"), ".", " ")), "each blank as a dot");
}

TEST(Headings, MakeAGridTheSolutionOfTheOneAbove) {
  const std::string solved = join(rows_of_grid(kSolved), "\n");
  const Listing listing = read("Question:\n$g\nAnswer:\n" + solved +
                               "\n\nQuestion:\n$g\n\nQuestion:\n$g\n# solution\n" + solved);
  EXPECT_EQ(listing.puzzles, Strings(3, kOne));
  EXPECT_EQ(listing.stored, (Strings{kSolved, "", kSolved}));
  expect_records("Puzzle 1\n$g\nPuzzle 2\n$g\nSolution 1\n" + solved, "$1 $1 $s");
}

TEST(Prompts, HoldTheirPuzzles) {
  const std::string rows = join(rows_of_grid(kOne, " "), "\\n");
  const std::string turns = "{'role':'user','content':'Solve:\\n" + rows +
                            "'},{'role':'assistant','content':'Given $1, it is $s.'}]}\n";
  for (const std::string& record :
       Strings{"{'question':'Fill it.\\n" + rows + "\\nReply like $s','answer':'$s'}\n",
               "{'prompt':'Solve $1 now','completion':'Sure: $s'}\n",
               "{'problem':'9 9\\n" + rows + "','solution':'$s'}\n", "{'messages':[" + turns}) {
    const Listing listing = read_json(record + record);
    EXPECT_EQ(listing.puzzles, Strings(2, kOne)) << record;
    EXPECT_EQ(listing.stored, Strings(2, kSolved)) << record;
  }
  const Listing chats = read_json(
      "{'messages':[{'role':'system','content':'Be brief'},{'role':'user','content':'Do $2'},"
      "{'role':'assistant','content':'No'}," +
      turns + "{'messages':[" + turns);
  EXPECT_EQ(chats.puzzles, Strings(2, kOne));
  EXPECT_EQ(chats.stored, Strings(2, kSolved));
  for (const char* table : {"prompt,completion\nPlease solve $1 now,$s\n",
                            "id,question\n1,Try $1\n", "text,id\n\"Solve:\n$g\nThanks\",1\n"}) {
    expect_records(table, "$1");
  }
  // A model's reply beside a bare puzzle is no stored solution.
  EXPECT_EQ(read_json("{'puzzle':'$1','response':'I think $s'}").stored, Strings{""});
}

TEST(MixedSizes, AreReadWhereSomethingBearsThemOut) {
  const Strings mixed = {kOne, kSmall, kOne};
  for (const std::string& small :
       Strings{"'puzzle':[[1,0,0,4],[0,4,0,0],[0,0,3,1],[3,0,4,2]]",
               "'puzzle':'1..4\\n.4..\\n..31\\n3.42'", "'size':4,'puzzle':'" + kSmall + "'",
               "'puzzle':'Solve " + kSmall + "','rows':4",
               "'puzzle':'" + kSmall + "','solution':'" + kSmallSolved + "'"}) {
    EXPECT_EQ(read_json("[{'puzzle':'$1'},{" + small + "},{'puzzle':'$1'}]").puzzles, mixed)
        << small;
  }
  const Listing table =
      read("puzzle,solution\n$1,$s\n" + kSmall + "," + kSmallSolved + "\n$1,$s\n");
  EXPECT_EQ(table.puzzles, mixed);
  EXPECT_EQ(table.stored.at(1), kSmallSolved);
  EXPECT_EQ(read("$g\n\n" + join(rows_of_grid(kSmall, " "), "\n") + "\n\n$g\n").puzzles, mixed);
  EXPECT_EQ(read(join({kSmall, kSmall, kOne}, "\n")).puzzles, (Strings{kSmall, kSmall, kOne}));
  EXPECT_EQ(read(join({kOne, kSmall, kOne, kSmall}, "\n")).causes, Strings(4, ""));
  expect_records("$1\n" + kSmall + "\n$1\n", "$1 ! $1", {.box = Shape{}});
}

TEST(MixedSizes, NeverTakeAPieceOfAPuzzleForASmallOne) {
  const std::string sparse = kSmall + std::string(kCells - 16, '.');
  for (std::size_t length = 1; length < kCells; ++length) {
    const std::string piece = sparse.substr(0, length);
    expect_records("$1\n" + piece + "\n$2\n", "$1 ! $2");
    expect_records("puzzle,solution\n$1,$s\n" + piece + ",$s\n$2,$s\n", "$1 ! $2");
    EXPECT_EQ(read_json("[{'puzzle':'$1'},{'puzzle':'" + piece + "'}]").puzzles.at(1), "!");
  }
}

TEST(Spellings, OfOtherProgramsAreRead) {
  const std::string zeros = replaced(kOne, ".", "0");
  const auto drawn = [](const std::string& cells, const char* between, const std::string& before,
                        const std::string& after) {
    return before + join(rows_of_grid(cells, between), after + "\n" + before) + after + "\n";
  };
  std::string wrapped = "[" + join(rows_of_grid(zeros, " "), " ") + "]\n";
  wrapped[74] = wrapped[148] = '\n';
  std::string played;
  for (int cell = 0; cell < kCells; ++cell) {
    if (kOne[cell] == '.' && cell % 2 == 0) played += '+';
    played += cell % 2 == 0 ? kSolved[cell] : kOne[cell];
  }
  for (const std::string& text :
       {replaced(drawn(kOne, "|", "|", "|"), ".", " "), drawn(zeros, ", ", "[", "]"),
        drawn(kOne, "', '", "['", "'],"), replaced(drawn(kOne, " ", "", ""), ".", "x"),
        replaced(kOne, ".", "x") + "\n", replaced(kOne, ".", "?") + "\n",
        replaced(kOne, ".", "#") + "\n", ":0002:x:" + played + ":::\n", wrapped}) {
    expect_records(text, "$1");
    expect_records(text + "\n" + text, "$1 $1");
  }
  Strings cells;
  for (const char cell : zeros) cells.push_back(std::string("{'val':") + cell + "}");
  EXPECT_EQ(read_json("[" + join(cells, ",") + "]").puzzles, Strings{kOne});
}

TEST(Spellings, AGridOfCandidatesIsPencilmarks) {
  std::string text = "*---+---*\n";
  for (int cell = 0; cell < kCells; ++cell) {
    text +=
        (cell % 3 == 0 ? "| " : "") + (kOne[cell] == '.' ? "1589" : kOne.substr(cell, 1)) + "  ";
    if (cell % kSide == kSide - 1) text += "|\n";
  }
  const Listing listing = read(text);
  ASSERT_EQ(listing.general.size(), 1);
  EXPECT_EQ(listing.general[0].pencilmarks.at(0), 0x191);
  EXPECT_EQ(listing.general[0].pencilmarks.at(4), 0x100);
}

TEST(Json, ReadsPuzzlesAsKeysAndPandasSplitTables) {
  const Listing keyed = read_json("{'$1':'$s','$-':'$s','$2':null}");
  EXPECT_EQ(keyed.puzzles, (Strings{kOne, "!", kTwo}));
  EXPECT_EQ(keyed.stored, (Strings{kSolved, kSolved, ""}));
  EXPECT_EQ(read_json("{'$1':'$s'}").puzzles, Strings{kOne});
  const std::string split =
      "{'columns':['id','start','puzzle','solution','clues'],'index':[0],'data':[[7,'$2','$1','$s',"
      "25]]}";
  const Listing table = read_json(split);
  EXPECT_EQ(table.puzzles, Strings{kOne});
  EXPECT_EQ(table.stored, Strings{kSolved});
  EXPECT_EQ(table.clues, std::vector{25});
  EXPECT_EQ(table.field_names, (Strings{"id", "start", "solution", "clues"}));
  EXPECT_EQ(read_json(split, {.puzzle_field = "start"}).puzzles, Strings{kTwo});
}

TEST(Json, TheLastOfTwoSolutionsCounts) {
  EXPECT_EQ(read_json("{'puzzle':'$1','solution':'$s','solution':'$2'}").stored, Strings{kTwo});
}

TEST(Json, AFoldersNameSaysNothingOfItsFiles) {
  const std::string text = with_puzzles(R"({"easy":"$1","hard":"$2"})");
  EXPECT_EQ(read_all(*open_memory("x.jsonl.d/a.json", text, {})).puzzles, (Strings{kOne, kTwo}));
}

TEST(Advice, ToPassLatinWorks) {
  const std::string square = "'[[*,*,*,2,*],[5,*,*,*,*],[*,5,*,1,*],[*,4,*,*,*],[4,3,*,*,1]]'";
  const std::string list = "[" + join(Strings(10, square), ",") + "]";
  const Strings causes = read_json(list).causes;
  ASSERT_EQ(causes.size(), 10);
  EXPECT_HAS(causes[9], "--latin");
  EXPECT_EQ(read_json(list, {.latin = true}).causes, Strings(10, ""));
}

TEST(Spellings, OfPandasAndNumPyAreRead) {
  const Strings rows = rows_of_grid(replaced(kOne, ".", "0"), ",");
  expect_records("0,1,2,3,4,5,6,7,8\n" + join(rows, "\n") + "\n", "$1");
  expect_records("array([[" + join(rows, "],\n       [") + "]], dtype=uint8)\n", "$1");
  for (const int first : {0, 1}) {
    std::string header;
    std::string body;
    for (int row = 0; row < kSide; ++row) {
      header += "," + std::to_string(first + row);
      body += "\n" + std::to_string(first + row) + "," + rows[row];
    }
    expect_records(header + body + "\n", "$1");
  }
}

TEST(Json, FindsPuzzlesAfterALongListOfOtherThings) {
  const std::string others = join(Strings(5000, "{'id':12,'at':'2020-01-01'}"), ",");
  EXPECT_EQ(read_json("{'log':[" + others + "],'all':['$1','$2']}").puzzles, (Strings{kOne, kTwo}));
  const Strings late = read_json("{'all':[" + others + ",{'puzzle':'$1'}]}").puzzles;
  EXPECT_EQ(late.back(), kOne);
}

TEST(Rules, OfAnXmlGameCount) {
  EXPECT_TRUE(read("<opensudoku><game variant='diagonal' data='$1'/></opensudoku>")
                  .general.at(0)
                  .rules.main_diagonal);
  expect_records("<opensudoku><game type='killer' data='$1'/></opensudoku>", "!");
}

}  // namespace
}  // namespace bitdoku::test
