// One table, saved as CSV, JSON and JSON Lines and held as columns, gives the same records.
#include <array>
#include <utility>

#include "core/error.hpp"
#include "formats/columns/column_source.hpp"
#include "samples.hpp"
#include "schema/chooser.hpp"

namespace bitdoku::test {
namespace {

struct Table {
  Strings names;
  std::vector<Strings> rows;
};

// "puzzle solution clues" for each record, or only "refused".
Strings outline(const std::function<Listing()>& read_it) try {
  const Listing listing = read_it();
  Strings records;
  for (std::size_t at = 0; at < listing.puzzles.size(); ++at) {
    records.push_back(
        join({listing.puzzles[at], listing.stored[at], std::to_string(listing.clues[at])}, " "));
  }
  return records;
} catch (const Error&) {
  return {"refused"};
}

Strings from_text(const std::string& text) {
  return outline([&] { return read_all(*open_memory("table", text, reading_everything())); });
}

Listing read_columns(const Table& table) {
  const ReadOptions options = reading_everything();
  const Roles roles = choose_columns(table.names, table.rows, options);
  std::vector<std::string> texts(table.names.size());
  std::vector<std::vector<std::int64_t>> offsets(table.names.size(), {0});
  const auto column_at = [&](std::optional<std::size_t> index) -> std::optional<InputColumn> {
    if (!index) return std::nullopt;
    for (const Strings& row : table.rows) {
      offsets[*index].push_back(std::ssize(texts[*index] += row[*index]));
    }
    return InputColumn{.kind = InputColumn::Kind::kText,
                       .items = texts[*index].data(),
                       .offsets = offsets[*index].data()};
  };
  std::optional<Chunk> chunk = Chunk{table.rows.size(), column_at(roles.puzzle).value(),
                                     column_at(roles.solution), column_at(roles.clues)};
  return read_all(*open_columns({.next_chunk = [&] { return std::exchange(chunk, {}); }}, options));
}

void expect_everywhere(const Table& table, const Strings& records) {
  std::string csv = join(table.names, ",") + "\n";
  Strings objects;
  for (const Strings& row : table.rows) {
    csv += join(row, ",") + "\n";
    Strings members;
    for (std::size_t at = 0; at < row.size(); ++at) {
      members.push_back(join({"\"", table.names[at], "\":\"", row[at], "\""}, ""));
    }
    objects.push_back("{" + join(members, ",") + "}");
  }
  SCOPED_TRACE(csv);
  EXPECT_EQ(from_text(csv), records) << "as CSV";
  EXPECT_EQ(from_text("[" + join(objects, ",\n") + "]"), records) << "as JSON";
  EXPECT_EQ(from_text(join(objects, "\n")), records) << "as JSON Lines";
  EXPECT_EQ(outline([&] { return read_columns(table); }), records) << "as columns";
}

TEST(Roles, AreTheSameInEveryFormatUnderManyNames) {
  Random random(7);
  for (const char* puzzle : {"puzzle", "Quizzes", "question", "initial_board", "GRID", "givens",
                             "input", "x", "mission", "encoded"}) {
    for (const char* solution : {"solution", "Answers", "ground truth", "output", "label", "y"}) {
      for (const char* clues : {"clues", "num_givens"}) {
        const std::vector<Strings> columns = {{puzzle, kOne, kTwo, kShort},
                                              {solution, kSolved, kMultipleSmallest, kSolved},
                                              {clues, "25", "24", "23"},
                                              {"id", "a", "b", "c"}};
        std::vector<int> order = {0, 1, 2, 3};
        random.shuffle(order);
        Table table{.rows = std::vector<Strings>(3)};
        for (const int column : order) {
          table.names.push_back(columns[column][0]);
          for (int row = 0; row < 3; ++row) table.rows[row].push_back(columns[column][row + 1]);
        }
        expect_everywhere(table, {kOne + " " + kSolved + " 25",
                                  kTwo + " " + kMultipleSmallest + " 24", "! " + kSolved + " 23"});
      }
    }
  }
}

TEST(Roles, RivalsAreSettledAlikeInEveryFormat) {
  const auto twice = [](const Strings& names, const Strings& row) {
    return Table{names, {row, row}};
  };
  const Strings solved(2, kOne + " " + kSolved + " -1");
  const std::string reversed(kOne.rbegin(), kOne.rend());
  const std::string other = kMultipleSmallest;
  expect_everywhere(twice({"input", "puzzle", "solution"}, {reversed, kOne, kSolved}), solved);
  expect_everywhere(twice({"grid", "board", "solved"}, {kOne, kOne, kSolved}), solved);
  expect_everywhere(twice({"puzzle", "output", "label"}, {kOne, other, kSolved}), solved);
  expect_everywhere(twice({"puzzle", "answer", "solution"}, {kOne, other, kSolved}), solved);
  expect_everywhere(twice({"board", "x"}, {kSolved, kOne}), solved);
  expect_everywhere(twice({"x", "y", "z"}, {kOne, kSolved, kSolved}), solved);
  expect_everywhere(twice({"grid", "board"}, {kOne, reversed}), {"refused"});
  expect_everywhere(twice({"x", "z"}, {kOne, reversed}), {"refused"});
  expect_everywhere(twice({"puzzle", "label", "answer"}, {kOne, kSolved, other}), {"refused"});
}

}  // namespace
}  // namespace bitdoku::test
