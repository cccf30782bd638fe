#include "json/samples.hpp"
#include "records/reader.hpp"

namespace bitdoku::test {
namespace {

using namespace io;

// With "!" for each malformed record.
Texts outline(const Reading& reading) {
  Texts cells = reading.cells();
  for (std::string& text : cells) {
    if (text.starts_with('!')) text.resize(1);
  }
  return cells;
}

TEST(JsonFaults, ABrokenLineCostsThatLineOnly) {
  const Texts sound = {"{'puzzle':'$A'}\n", "{'puzzle':'$B'}\n"};
  for (const std::string_view broken :
       {"{'puzzle':'$C'", "{'puzzle':'$C}", "{'puzzle':'12", "{'puzzle':", "{'puzzle':[", "{",
        "{'puzzle':'$C',", "{'puzzle':'$C'}}", "{'puzzle':'$C' 'n':1}", "{'puzzle':'12'}", "{}",
        "{'puzzle':'$C','n':tru}", "{'version':1}", "zzle':'$C'}", "[1,", "{'puzzle':'\xff'}",
        "Traceback"}) {
    for (int place = 0; place < 3; ++place) {
      Texts lines = sound;
      Texts expected = {kA, kB};
      lines.insert(lines.begin() + place, std::string(broken) + '\n');
      expected.insert(expected.begin() + place, "!");
      const std::string sketch = lines[0] + lines[1] + lines[2];
      const Reading reading = read(sketch);
      EXPECT_EQ(reading.error, "") << sketch;
      EXPECT_EQ(outline(reading), expected) << sketch;
      EXPECT_EQ(reading.lines(), Lines({1, 2, 3})) << sketch;
    }
  }
}

TEST(JsonFaults, BrokenLinesDoNotMendEachOther) {
  const Reading reading = read(
      "{'puzzle':'$A'}\n{'puzzle':'$B','x':[{}\n{}]}\n{'puzzle':'$A'}{'puzzle':'$B'}\n"
      "{'puzzle':'$B','x':\n{}}\n{'puzzle':'$C'}\n");
  EXPECT_EQ(outline(reading), Texts({kA, "!", "!", "!", "!", "!", kC}));
}

TEST(JsonFaults, ADamagedRecordIsNeverSkipped) {
  for (const std::string_view damaged :
       {"{'puzzle':'12'}", "{'puzzle':null}", "{'puzle':'1'}", "{}", "null", "{'puzzle':'$C' 1}",
        "{'puzzle':[[1,2],[3]]}"}) {
    for (const std::string_view layout :
         {"[@,@,@]", "{'n':3,'all':[@,@,@]}", "{'a1':@,'a2':@,'a3':@}",
          "{\n'x':{'a':@,'b':@,'c':@}}"}) {
      for (int place = 0; place < 3; ++place) {
        std::string sketch(layout);
        Texts expected;
        for (int record = 0; record < 3; ++record) {
          sketch.replace(sketch.find('@'), 1, record == place ? damaged : "{'puzzle':'$A'}");
          expected.push_back(record == place ? "!" : kA);
        }
        EXPECT_EQ(outline(read(sketch)), expected) << sketch;
      }
    }
  }
  EXPECT_EQ(outline(read("{'a':[{'puzzle':'$A'}],'b':[{},{'puzzle':'1'}]}")),
            Texts({kA, "!", "!"}));
  EXPECT_EQ(outline(read("{'a':['$A'],'b':['$B1']}")), Texts({kA, "!"}));
  EXPECT_EQ(outline(read("{'a':['$A'],'b':[4.3e+78],'t':[1.7e+12]}")), Texts({kA, "!"}));
  EXPECT_EQ(outline(read("{'a1':{'puzzle':'$A'},'a2':{}}")), Texts({kA, "!"}));
  EXPECT_EQ(outline(read("{'all':['$A']}\n{'error':'busy'}\n")), Texts({kA, "!"}));
}

TEST(JsonFaults, NamesTheCause) {
  const auto cause_of = [](const std::string& record) {
    return read("{'puzzle':'$A'}\n" + record).cells().back();
  };
  EXPECT_EQ(cause_of("{'puzzle':'$A"), "!not valid JSON: a quote is missing");
  EXPECT_EQ(cause_of("{'puzzle':'$A'"), "!not valid JSON: a bracket is not closed");
  EXPECT_EQ(cause_of("{'puzzle':'$A'} x"), "!not valid JSON: text follows the value");
  EXPECT_EQ(cause_of("{'puzzle':'$A','puzzle':'$B'}"), "!the record has 'puzzle' twice");
  EXPECT_EQ(cause_of("{'id':1}"), "!the record has no 'puzzle'");
  EXPECT_EQ(cause_of("{'puzzle':[[1,2],[3]]}"), "!row 2 of 2 has 1 cells");
  EXPECT_EQ(cause_of("{'puzzle':['1234','123','12345','1234']}"), "!row 2 of 4 has 3 cells");
  EXPECT_EQ(cause_of("{'puzzle':[1,2.5]}"), "!cell 2 is not a digit, a symbol or a blank");
  EXPECT_NE(cause_of("{'puzzle':4.3e78}").find("spreadsheet"), std::string::npos);
}

TEST(JsonFaults, BrokenStructureEndsTheRunAfterTheWholeRecords) {
  const std::vector<std::pair<std::string, std::string>> endings = {
      {"", "in:2: the JSON is cut short: the array that opens on line 1 is not closed"},
      {",\n{'puzzle':'12",
       "in:3: the JSON is cut short: the record that starts here is not closed"},
      {",\n123", "in:3: the JSON is cut short: the record that starts here is not closed"},
      {"\n{'puzzle':'$B'}]", "in:3: expected a comma or ] before '{'"},
      {",\n,{'puzzle':'$B'}]", "in:3: expected a value before ','"},
      {",\n{'puzzle':'$B},\n{'puzzle':'$C}]",
       "in:3: the line ends inside a string: a quote is missing"},
      {",\n{'puzzle':'$B',\n{'puzzle':'$C'}\n]",
       "in:3: the record that starts here lacks a bracket or a quote: its { meets the ] on line 5"},
      {"]\nmore", "in:3: 'more' is not a JSON value"},
      {"]]", "in:2: expected a value before ']'"},
  };
  for (const auto& [ending, error] : endings) {
    const Reading reading = read("[\n{'puzzle':'$A'}" + ending);
    EXPECT_EQ(reading.cells(), Texts({kA})) << ending;
    EXPECT_EQ(reading.error, error);
  }
}

TEST(JsonFaults, NoPrefixOfADocumentPassesForWhole) {
  for (const std::string_view sketch :
       {"[\n{'puzzle':'$A'},\n{'puzzle':'$B'}\n]", "{'n':1,'all':['$A','$B'],'m':{'x':true}}",
        "{\n'a1':{'puzzle':'$A'},\n'a2':{'puzzle':'$B'}\n}", "{\n'puzzle':'$A',\n'n':1\n}"}) {
    const std::string bytes = expand(sketch);
    for (std::size_t size = 2; size < bytes.size(); ++size) {
      const Reading reading = read_bytes(bytes.substr(0, size), {});
      EXPECT_NE(reading.error.find("cut short"), std::string::npos)
          << bytes.substr(0, size) << reading.error;
    }
  }
}

TEST(JsonFaults, AnEmptyListIsNoFaultButOtherJsonIs) {
  for (const std::string_view empty : {"[]", " { }\n", "{'count':0,'puzzles':[]}"}) {
    EXPECT_EQ(read(empty).error, "") << empty;
    EXPECT_EQ(read(empty).cells(), Texts()) << empty;
  }
  for (const std::string_view other : {"[1,2,3]", "{'name':'x','files':['a']}"}) {
    EXPECT_TRUE(read(other).error.starts_with("in: found no puzzle in this JSON")) << other;
  }
}

TEST(JsonFaults, AForeignFileIsNamedEvenIfTheFormatIsStated) {
  const Reading reading = read("version https://git-lfs.github.com/spec/v1\n", {.format = "json"});
  EXPECT_NE(reading.error.find("git lfs pull"), std::string::npos);
}

TEST(JsonFaults, StatesItsLimits) {
  const auto nested = [](std::size_t depth, const std::string& inside) {
    return std::string(depth, '[') + inside + std::string(depth, ']');
  };
  EXPECT_EQ(read(nested(60, "'$A'")).cells(), Texts({kA}));
  EXPECT_EQ(read_bytes(nested(100000, ""), {}).error,
            "in:1: the JSON is nested more than 64 levels deep");
  EXPECT_EQ(read("['$A',{'puzzle':'$B','x':" + nested(63, "1") + "},{'x':" + nested(64, "1") + "}]")
                .cells(),
            Texts({kA, kB, "!nested more than 64 levels deep"}));

  const Reading reading =
      read_bytes(expand("['$A',\n'") + std::string(kLargestRecord, 'x') + "\"]", {});
  EXPECT_EQ(reading.cells(), Texts({kA}));
  EXPECT_EQ(reading.error,
            "in:2: the record that starts here is not closed within 16 MiB, the limit");
}

}  // namespace
}  // namespace bitdoku::test
