#include "rules/outside_clues.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"

namespace bitdoku::engine {
namespace {

struct Edge {
  std::string_view key;
  bool has_rows;
  bool is_far;  // its lines run backwards
};

std::span<const Edge> edges_for(bool has_direction) {
  static constexpr std::array<Edge, 2> kLines = {{{"rows", true}, {"columns", false}}};
  static constexpr std::array<Edge, 4> kEnds = {
      {{"left", true}, {"top", false}, {"right", true, true}, {"bottom", false, true}}};
  return has_direction ? std::span<const Edge>(kEnds) : kLines;
}

std::vector<int> line_at(const Edge& edge, int index, int side) {
  std::vector<int> cells = edge.has_rows ? row_cells(index, side) : column_cells(index, side);
  if (edge.is_far) std::ranges::reverse(cells);
  return cells;
}

void add(const Edge& edge, int number, std::optional<int> value, ClueReader& reader,
         const OutsideForm& form) {
  const std::string_view line = edge.has_rows ? "row" : "column";
  if (number < 1 || number > reader.side()) {
    throw Error(fmt::format("the {0} of {1} {2} is outside the {3}x{3} grid", form.numbers, line,
                            number, reader.side()));
  }
  if (!value) return;
  std::vector<int> cells = line_at(edge, number - 1, reader.side());
  for (const Clue& other : reader.rules().clues) {
    if (other.constraint != &reader.constraint() || other.cells != cells) continue;
    if (other.values.front() == *value) return;
    throw Error(fmt::format("{} {} has the {}s {} and {}", line, number, form.numbers,
                            other.values.front(), *value));
  }
  reader.add(std::move(cells), {*value});
}

void read_placed_clue(const Json& clue, ClueReader& reader, const OutsideForm& form) {
  const std::string what = fmt::format("a {}", reader.constraint().noun);
  reader.expect_object(clue, what, {"cell", "value"});
  const Json* cell = clue.find("cell");
  const auto [row, column] = cell != nullptr ? ClueReader::place(*cell) : ClueReader::Place{};
  const auto is_outside = [&](int number) { return number == 0 || number == reader.side() + 1; };
  if (is_outside(row) == is_outside(column)) {
    throw Error(what + " needs a cell beside one row or one column, like \"r0c4\"");
  }
  const bool has_rows = is_outside(column);
  const Edge edge = {"", has_rows, form.has_direction && (has_rows ? column : row) != 0};
  add(edge, has_rows ? row : column, ClueReader::number_in(clue), reader, form);
}

}  // namespace

std::vector<int> row_cells(int row, int side) {
  std::vector<int> cells(side);
  for (int place = 0; place < side; ++place) cells[place] = row * side + place;
  return cells;
}

std::vector<int> column_cells(int column, int side) {
  std::vector<int> cells(side);
  for (int place = 0; place < side; ++place) cells[place] = place * side + column;
  return cells;
}

std::string line_name(const Clue& clue, int side) {
  const int first = clue.cells.front();
  return first / side == clue.cells.back() / side ? fmt::format("row {}", first / side + 1)
                                                  : fmt::format("column {}", first % side + 1);
}

void read_outside_clues(const Json& value, ClueReader& reader, const OutsideForm& form) {
  if (value.type == Json::Type::kList) {
    for (const Json& clue : value.items) read_placed_clue(clue, reader, form);
    return;
  }
  if (value.type != Json::Type::kObject) {
    ClueReader::reject(value, fmt::format("a set of {}s", reader.constraint().noun));
  }
  const std::span<const Edge> edges = edges_for(form.has_direction);
  for (const Json& member : value.items) {
    const auto edge = std::ranges::find(edges, member.key, &Edge::key);
    if (edge == edges.end()) {
      throw Error(fmt::format(
          "{} have {}, but no {}", reader.constraint().key,
          form.has_direction ? R"("left", "top", "right" and "bottom")" : R"("rows" and "columns")",
          ClueReader::quote(member.key)));
    }
    const std::span<const Json> numbers = ClueReader::list(member, "a list of sums");
    if (!numbers.empty() && std::ssize(numbers) != reader.side()) {
      throw Error(fmt::format("{} {}s for {} {}: write null where there is none", numbers.size(),
                              form.numbers, reader.side(), edge->has_rows ? "rows" : "columns"));
    }
    int line = 0;
    for (const Json& number : numbers) add(*edge, ++line, ClueReader::number(number), reader, form);
  }
}

std::string write_outside_clues(std::span<const Clue> clues, int side, bool has_direction) {
  std::string json;
  for (const Edge& edge : edges_for(has_direction)) {
    const std::string numbers = write_list(row_cells(0, side), [&](int index) {
      const auto clue = std::ranges::find(clues, line_at(edge, index, side), &Clue::cells);
      return clue == clues.end() ? "null" : std::to_string(clue->values.front());
    });
    json += fmt::format(R"({}"{}":{})", json.empty() ? '{' : ',', edge.key, numbers);
  }
  return json + '}';
}

}  // namespace bitdoku::engine
