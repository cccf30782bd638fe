#include "json/samples.hpp"

namespace bitdoku::test {
namespace {

// A 4x4 grid in f-puzzles form, from its first row's cells and the members beside it.
std::string f_puzzle(const std::string& first_row, const std::string& members) {
  return "{'url':'x','data':{'size':4,'title':'t','grid':[[" + first_row +
         "],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]]" + members + "}}";
}

const std::string kEmptyRow = "{},{},{},{}";

TEST(JsonVariants, ReadsOurOwnForm) {
  const auto rules_of = [](const std::string& members) {
    return read_one("{'puzzle':'$A'," + members + "}").rules;
  };
  EXPECT_EQ(rules_of("'diagonals':true"), "3x3 main anti");
  EXPECT_EQ(rules_of("'rules':{'anti_diagonal':true,'latin':true}"), "latin anti");
  EXPECT_EQ(rules_of("'diagonals':false,'cages':[],'ratio':0.3,'rules':'As usual'"), "");
  EXPECT_EQ(
      rules_of("'id':7,'tags':['x'],'cages':[{'sum':9,'cells':['r1c1',[1,2]]},{'cells':['R9C9']}]"),
      "3x3 cage 9 r1c1 r1c2 cage r9c9");
  EXPECT_EQ(rules_of("'killer':[{'total':7,'cells':['r1c1']}]"), "3x3 cage 7 r1c1");
  EXPECT_EQ(rules_of("'data.killercage':[{'value':'7','cells':['R1C1']}]"), "3x3 cage 7 r1c1");
  EXPECT_EQ(rules_of("'antiknight':0,'jigsaw':'no','minimum':1,'rules':['No digit repeats.']"), "");

  const ReadRecord sandwich =
      read_one("{'size':4,'sandwiches':{'rows':[0,null,null,5],'columns':[null,2,null,null]}}");
  EXPECT_EQ(sandwich.cells, std::string(16, '.'));
  EXPECT_EQ(sandwich.rules, "2x2 row 1 sum 0 row 4 sum 5 column 2 sum 2");
  EXPECT_EQ(read_one("{'box':'3x2','puzzle':'6" + std::string(35, '.') + "'}").rules, "3x2");
  EXPECT_EQ(read_one("{'latin':true,'puzzle':'5" + std::string(24, '.') + "'}").rules, "latin");
}

TEST(JsonVariants, RulesBelongToTheirRecordAlone) {
  const Reading reading = read(
      "{'puzzle':'$A'}\n{'puzzle':'$B','diagonals':true}\n{'puzzle':'$A','nabner':true}\n"
      "{'box':[2,2],'puzzle':'1...............','solution':'1234341221434321'}\n{'puzzle':'$C'}\n");
  EXPECT_EQ(reading.cells(),
            Texts({kA, kB, "!the constraint 'nabner' is not supported", "1...............", kC}));
  EXPECT_EQ(reading.records[1].rules, "3x3 main anti");
  EXPECT_EQ(reading.records[3].stored, "1234341221434321");
  EXPECT_EQ(reading.records[4].rules, "");
  EXPECT_EQ(read("{'diagonals':true,'puzzles':['$A']}").error,
            "in:1: the rule 'diagonals' stands outside the records: move it into each");
}

TEST(JsonVariants, ReadsFPuzzles) {
  const ReadRecord record = read_one(f_puzzle(
      "{'value':1,'given':true},{'value':2},{'c':'#fff','givenPencilMarks':null},{'region':1}",
      ",'killercage':[{'cells':['R2C1','R2C2'],'value':'7','outlineC':'#000'}],'diagonal+':true,"
      "'sandwichsum':[{'cell':'R0C2','value':'0'},{'cell':'R3C0','value':''}],'thermometer':[],"
      "'text':[{'value':'hi'}],'solution':[1,2,3,4,3,4,1,2,2,1,4,3,4,3,2,1]"));
  EXPECT_EQ(record.cells, "1...............");
  EXPECT_EQ(record.rules, "2x2 anti cage 7 r2c1 r2c2 column 2 sum 0");
  EXPECT_EQ(record.stored, "1234341221434321");
  EXPECT_EQ(read_one(f_puzzle(kEmptyRow, ",'diagonal-':true")).rules, "2x2 main");
}

TEST(JsonVariants, RefusesAnUnknownConstraintByName) {
  const std::vector<std::pair<std::string, std::string>> refusals = {
      {f_puzzle(kEmptyRow, ",'entropicline':[{'lines':[['R1C1','R1C2']]}]"), "'entropicline'"},
      {f_puzzle(kEmptyRow, ",'brandnew':true"), "'brandnew'"},
      {f_puzzle("{'givenPencilMarks':[1,2]},{},{},{}", ""), "'givenPencilMarks'"},
      {"{'puzzle':'$A','consecutive':'true'}", "'consecutive'"},
      {"{'puzzle':'$A','rules':{'toroidal':1}}", "'toroidal'"},
      {"{'puzzle':'$A','diagonals':true,'zippers':[1]}", "'zippers'"},
  };
  for (const auto& [sketch, name] : refusals) {
    EXPECT_EQ(read_one(sketch).cells, "!the constraint " + name + " is not supported");
  }
}

TEST(JsonVariants, ReportsFaultyRules) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"'cages':[{'cells':['r1c1']},{'cells':['r1c2','r1c1']}]", "cages 1 and 2 overlap at r1c1"},
      {"'cages':[{'cells':['r1c1','r1c1']}]", "cage 1 lists r1c1 twice"},
      {"'cages':[{'cells':['r1c10']}]", "r1c10 of cage 1 is outside the 9x9 grid"},
      {"'cages':[{'cells':[[0,0],[9,9]]}]", "r0c0 of cage 1 is outside the 9x9 grid"},
      {"'cages':[{'cells':['r1c1'],'sum':'<5'}]", "'<5' is not a sum"},
      {"'cages':[{'cells':['r1c1'],'op':'*'}]", "'op' in a cage is not supported"},
      {"'cages':[{'cells':['r1c1'],'sum':3,'total':4}]", "one clue has the sums 3 and 4"},
      {"'rules':['xv','torus']", "the constraints '[\"xv\",\"torus\"]' are not supported"},
      {"'cages':[{'sum':3}]", "cage 1 has no cells"},
      {"'sandwiches':{'rows':[1,2]}", "2 sandwich sums for 9 rows: write null where there is none"},
      {"'sandwichsum':[{'cell':'R1C0','value':2},{'cell':'R1C10','value':3}]",
       "row 1 has the sandwich sums 2 and 3"},
      {"'arrows':[[1,2]]", "'1' is not a cell like \"r1c2\" or [1, 2]"},
      {"'thermo':true", "its rules have thermometers, but it lists no 'thermometers'"},
      {"'white_dots':[['r1c1']]", "white dot 1 needs two cells"},
      {"'xv':[{'cells':['r1c1','r1c2'],'value':'W'}]", "XV clue 1 needs the value \"X\" or \"V\""},
      {"'negative':['arrow']", "'arrow' is not a constraint with a negative form"},
      {"'regions':'" + std::string(81, 'A') + "'", "region 1 has 81 cells instead of 9"},
      {"'latin':true,'disjoint_groups':true", "disjoint groups need boxes or regions"},
      {"'diagonals':'some'", "'diagonals' must be true or false"},
      {"'box':'2x3'", "81 cells instead of 36"},
  };
  for (const auto& [members, cause] : faults) {
    EXPECT_EQ(read_one("{'puzzle':'$A'," + members + "}").cells, "!" + cause);
  }
}

}  // namespace
}  // namespace bitdoku::test
