// Every line of an input is part of a record, or is counted as harmless, or is reported.
#include <algorithm>
#include <numeric>

#include "cells/lines.hpp"
#include "records/reader.hpp"
#include "samples.hpp"

namespace bitdoku::test {
namespace {

std::string skipped_in(const std::string& pattern, const ReadOptions& options = {}) {
  const SkipCounts skipped = read(pattern, options).skipped;
  Strings counts;
  for (std::size_t kind = 0; kind < kSkipNames.size(); ++kind) {
    if (skipped.by_kind[kind] == 0) continue;
    counts.push_back(std::to_string(skipped.by_kind[kind]) + " " + std::string(kSkipNames[kind]));
  }
  return join(counts, ", ");
}

TEST(Accounting, CountsWhatIsSkippedByKind) {
  EXPECT_EQ(skipped_in("2\nMy list\n----\n$1\n\n# note\n$2\n"),
            "1 blank, 1 comment, 1 ruler, 1 title, 1 header");
  EXPECT_EQ(skipped_in("Export\npuzzle,id\n$1,1\n,\n\"\"\npuzzle,id\n$2,2\n"),
            "1 title, 2 header, 2 empty_row");
  EXPECT_EQ(skipped_in("Grid 1\n$g\n\n# note\nGrid 2\n$g\nThe end\n"),
            "1 blank, 1 comment, 3 title");
  EXPECT_EQ(skipped_in("$1\n$s\n\n$1\n# note\n$s\n"), "1 blank, 1 comment");
  EXPECT_EQ(skipped_in("{\"puzzle\":\"$1\"}\n\n// note\n"), "1 blank, 1 comment");
  EXPECT_EQ(skipped_in(R"({"version":2,"meta":{"a":1,"b":[2]},"all":["$1"]})"), "2 metadata");
}

TEST(Accounting, ContentWithoutARecordIsNoSuccess) {
  const std::string sums = join(Strings(kSide, "17 <  <  14 <  6  <  8  < "), "\n");
  EXPECT_HAS(refusal_of(sums), "the format is not recognised");
  expect_records("Dear reader,\nthese are words.\n", "!", {.format = "grid"});
  expect_records("<opensudoku><puzzle givens=\"$1\"/></opensudoku>", "!");
}

TEST(Accounting, AStatedFormatMakesEachLineARecord) {
  expect_records("oops\n2\n\n# note\n$1\n", "! ! ! ! $1", {.format = "each-line"});
}

TEST(Accounting, EmptyLinesAreNoLongRecord) {
  const std::string text = std::string(kLargestRecord + kLongestSample + 9, '\n') + kOne;
  Batch batch;
  EXPECT_TRUE(open_memory("text", text, {})->read(batch, 1));
}

TEST(Accounting, ARowTooFewOrTooManyShiftsNoGridThatTouchesIt) {
  Strings rows = rows_of_grid(kOne);
  const std::string fewer = join(Strings(rows.begin() + 1, rows.end()), "\n");
  for (const std::string& damaged : {fewer, rows[0] + "\n$g"}) {
    expect_records("$g\n$g\n" + damaged + "\n$g\n$g\n$g\n", "$1 $1 ! $1 $1 $1");
  }
}

// Writes random puzzles with titles, comments and damage between them, and notes what is where.
class Document {
 public:
  explicit Document(std::uint64_t seed) : random_(seed), format_(random_.below(kFormats)) {
    blank_ = pick({".", "0", "_", "x"});
    between_ = format_ == kLines ? pick({"", "", " "}) : pick({"", " ", ","});
    text = format_ == kCsv    ? "id,puzzle\n"
           : format_ == kJson ? "[\n"
           : format_ == kXml  ? "<opensudoku>\n"
                              : "";
    for (int record = 0; record < 6; ++record) add(record);
    text += format_ == kJson ? "]\n" : format_ == kXml ? "</opensudoku>\n" : "";
  }

  bool is_plain_text() const { return format_ <= kCsv; }

  std::string text;
  Strings puzzles;
  Lines lines;
  std::uint64_t record_lines = 0;

 private:
  enum Format : std::uint8_t { kLines, kGrids, kCsv, kJsonLines, kPrompts, kJson, kXml, kFormats };

  std::string pick(std::initializer_list<const char*> items) {
    return items.begin()[random_.below(items.size())];
  }

  void add(int record) {
    if (format_ < kJson) text += pick({"", "", "\n", "# a note\n"});
    if (format_ == kGrids) text += "\nGrid " + std::to_string(record) + "\n";
    const bool is_odd = record > 0 && record % 3 == 1;
    const bool has_rows =
        format_ == kGrids || format_ == kPrompts || (format_ == kJson && between_ == " ");
    std::string puzzle =
        to_string(random_solvable(random_, 20 + static_cast<int>(random_.below(30))));
    if (is_odd && has_rows && random_.below(3) == 0) puzzle = "1..4.4....313.42";
    const std::string blank = is_odd && puzzle.size() == kCells ? pick({".", "x", "?"}) : blank_;
    Strings rows = rows_of_grid(replaced(puzzle, ".", blank), between_);
    if (is_odd && puzzle.size() == kCells && random_.below(2) == 0) {
      const auto row = rows.begin() + static_cast<int>(random_.below(kSide));
      const std::uint64_t damage = random_.below(3);
      if (damage == 0) row->erase(0, 1 + between_.size());
      if (damage == 1) row->insert(0, "7" + between_);
      if (damage == 2) rows.erase(row);
      puzzle = "!";
    }
    puzzles.push_back(puzzle);
    lines.push_back(1 + count_line_breaks(text));
    const std::string cells = join(rows, format_ == kGrids ? "\n" : has_rows ? "\\n" : between_);
    record_lines += 1 + count_line_breaks(cells);
    const std::array<std::pair<const char*, const char*>, kFormats> around = {{
        {"", ""},
        {"", ""},
        {"a,\"", "\""},
        {R"({"grid":")", "\"}"},
        {R"({"question":"Solve this:\n)", R"(\nBe brief."})"},
        {"\"", "\","},
        {"<game data=\"", "\"/>"},
    }};
    text += join({around[format_].first, cells, around[format_].second, "\n"}, "");
  }

  Random random_;
  std::uint64_t format_;
  std::string blank_;
  std::string between_;
};

TEST(Accounting, EachPuzzleComesBackOrIsReportedOnItsLine) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Document document(seed);
    SCOPED_TRACE("\n" + document.text);
    ASSERT_EQ(refusal_of(document.text), "");
    const Listing listing = read_text(document.text);
    ASSERT_EQ(listing.puzzles, document.puzzles);
    ASSERT_EQ(listing.lines, document.lines);
    if (!document.is_plain_text()) continue;
    const auto& kinds = listing.skipped.by_kind;
    ASSERT_EQ(std::accumulate(kinds.begin(), kinds.end(), document.record_lines),
              listing.line_breaks);
  }
}

}  // namespace
}  // namespace bitdoku::test
