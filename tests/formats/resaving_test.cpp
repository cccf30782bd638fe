// Seeded properties: the same puzzles come back however a file is saved, damage stays within one
// record, and any subset of the records, framed, is a file of its own.
#include <gtest/gtest.h>

#include <algorithm>

#include "listing.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

using namespace io;

class Resaving : public ::testing::TestWithParam<int> {
 protected:
  template <class Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[random_.below(items.size())];
  }
  std::string pick_text(std::initializer_list<const char*> items) { return pick(items); }
  bool one_in(int count) { return random_.below(count) == 0; }

  void make_puzzles() {
    puzzles_.resize(3 + random_.below(6));
    for (std::string& puzzle : puzzles_) {
      puzzle = to_string(random_solvable(random_, 17 + static_cast<int>(random_.below(40))));
    }
    damaged_ = one_in(2) ? random_.below(puzzles_.size()) : puzzles_.size();
  }

  void damage(std::string& cells) {
    const std::size_t at = random_.below(cells.size());
    const std::uint64_t kind = random_.below(3);
    if (kind == 0) cells.erase(at, 1);
    if (kind == 1) cells.insert(at, "7");
    if (kind == 2) cells[at] = pick({'x', '?', '#', '~'});
  }

  std::string spelled(std::size_t record, const std::string& blank) {
    std::string cells = replaced(puzzles_[record], ".", blank);
    if (record == damaged_) damage(cells);
    return cells;
  }

  std::string as_lines() {
    const std::string blank = pick_text({".", "0", "_", "*"});
    const std::string before = pick_text({"", "", "  ", "00ab3f ", "17: "});
    const std::string after = pick_text({"", "", " ", "  9.1", " # hard, \"very", " ED=1.2/3.4"});
    std::string text = pick_text({"", "Best of 2024\n", "# 17 clues\n#\n", "12\n"});
    for (std::size_t record = 0; record < puzzles_.size(); ++record) {
      text += join({before, spelled(record, blank), after, one_in(5) ? "\n\n" : "\n"}, "");
    }
    return text;
  }

  std::string as_table() {
    const std::string blank = pick_text({".", "0"});
    const std::string delimiter = pick_text({",", ";", "\t"});
    const std::string quote = pick_text({"", "\""});
    const Strings names = {pick_text({"puzzle", "Quizzes", "CLUES", "x"}),
                           pick_text({"solution", "ANSWER", "y"}), "id", "note"};
    std::vector<int> order = {0, 1, 2, 3};
    random_.shuffle(order);
    order.resize(one_in(2) ? 4 : 3);
    if (std::count(order.begin(), order.end(), 0) == 0) order[0] = 0;
    const auto row = [&](const Strings& values) {
      Strings fields;
      for (const int column : order) {
        const std::string& mark = column == 3 ? "\"" : quote;
        fields.push_back(join({mark, values[column], mark}, ""));
      }
      return join(fields, delimiter) + "\n";
    };
    const std::string empty_row = one_in(2) ? "\n" : row({"", "", "", ""});
    std::string text = one_in(3) ? "Export of May\n" + empty_row : "";
    if (!one_in(4)) text += row(names);
    for (std::size_t record = 0; record < puzzles_.size(); ++record) {
      const std::string note = pick_text({"", "easy", "a, b; c", "two\nlines", "\"\"hard\"\""});
      text += row({spelled(record, blank), kUniqueSolution, std::to_string(record), note});
      if (one_in(5)) text += empty_row;
    }
    return text;
  }

  std::string as_grids() {
    const std::string between = pick_text({"", " ", ",", "\t"});
    const std::string blank = pick_text({".", "0", "*"});
    const std::string band_break = pick_text({"", "", "\n", "---+---+---\n"});
    const std::string title = pick_text({"", "Grid 0", "# No. "});
    const std::string frame = band_break.size() > 1 && one_in(2) ? "+-------+\n" : "";
    const std::string gap = pick_text({"", "\n", "\n\n"});
    // Where nothing parts the grids, a row too few or too many cannot be placed.
    const bool is_parted = !gap.empty() || !title.empty() || !frame.empty();
    std::string text;
    for (std::size_t record = 0; record < puzzles_.size(); ++record) {
      Strings rows = rows_of_grid(replaced(puzzles_[record], ".", blank), between);
      for (std::string& row : rows) row += '\n';
      if (record == damaged_) {
        std::string& row = rows[random_.below(kSide)];
        const std::uint64_t kind = random_.below(is_parted ? 5 : 3);
        const Strings damaged = {row.substr(1 + between.size()), "7" + between + row,
                                 "x" + row.substr(1), "", row + row};
        row = damaged[kind];
      }
      rows[2] += band_break;
      rows[5] += band_break;
      if (!title.empty()) text += title + std::to_string(record) + "\n";
      text += join({frame, join(rows, ""), frame, gap}, "");
    }
    return text;
  }

  std::string saved_again(std::string text) {
    if (one_in(3)) text.erase(text.find_last_not_of('\n') + 1);
    text = replaced(text, "\n", pick_text({"\n", "\r\n", "\r"}));
    const std::uint64_t encoding = random_.below(8);
    if (encoding == 0) text.insert(0, "\xef\xbb\xbf");
    if (encoding == 1) text = "\xff\xfe" + to_utf16(text, false);
    if (encoding == 2) text = to_utf16(text, one_in(2));
    if (one_in(6)) text = one_in(2) ? gzip(text) : zstd(text);
    return text;
  }

  void check(std::string (Resaving::*write)());

  Random random_{static_cast<std::uint64_t>(GetParam())};
  Strings puzzles_;
  std::size_t damaged_ = 0;

 public:
  void check_lines() { check(&Resaving::as_lines); }
  void check_tables() { check(&Resaving::as_table); }
  void check_grids() { check(&Resaving::as_grids); }
};

void Resaving::check(std::string (Resaving::*write)()) {
  for (int round = 0; round < 150 && !HasFailure(); ++round) {
    make_puzzles();
    const std::string text = (this->*write)();
    SCOPED_TRACE("\n" + text);
    if (damaged_ < puzzles_.size()) puzzles_[damaged_] = "!";
    const std::string saved = saved_again(text);
    ASSERT_EQ(refusal_of(saved), "");
    const Listing listing = read_text(saved);
    ASSERT_EQ(listing.puzzles, puzzles_);

    Strings chosen;
    Strings raw;
    for (std::size_t record = 0; record < puzzles_.size(); ++record) {
      if (record == damaged_ || one_in(3)) continue;
      chosen.push_back(puzzles_[record]);
      raw.push_back(listing.raw[record]);
      if (raw.back().back() != '\n' && raw.back().back() != '\r')
        raw.back() += listing.framing.line_end;
    }
    if (chosen.empty()) continue;
    const Framing& framing = listing.framing;
    const Listing copy = read_text(framing.prefix + join(raw, framing.separator) + framing.suffix);

    EXPECT_EQ(copy.puzzles, chosen);
  }
}

TEST_P(Resaving, Lines) { check_lines(); }
TEST_P(Resaving, Tables) { check_tables(); }
TEST_P(Resaving, Grids) { check_grids(); }

INSTANTIATE_TEST_SUITE_P(Seeds, Resaving, ::testing::Range(1, 3));

TEST(ReferenceData, EveryFileHasItsRecordsAndNoneIsMalformed) {
  const auto table = reference_file("expected.tsv");
  if (!table) GTEST_SKIP() << "BITDOKU_REFERENCE_DATA is not set";
  for (const std::string& line : split(read_file(*table))) {
    const Strings fields = split(line, '\t');
    if (fields[0] == "file") continue;
    const Listing listing = read_all(*open_inputs({*reference_file(fields[0])}, {}));
    EXPECT_EQ(std::to_string(listing.puzzles.size()), fields[1]) << fields[0];
    EXPECT_EQ(join(listing.causes, ""), "") << fields[0];
  }
}

}  // namespace
}  // namespace bitdoku::test
