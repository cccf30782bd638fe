// The cells around a corner hold the listed digits, each as often as it is listed.
#include <algorithm>
#include <array>

#include "rules/catalog.hpp"
#include "rules/digits.hpp"
#include "rules/json_forms.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace quadruple {

bool holds(const FilledClue& corner) {
  return std::ranges::all_of(corner.clue.values, [&](int digit) {
    return std::ranges::count(corner.digits, digit) >=
           std::ranges::count(corner.clue.values, digit);
  });
}

// Tries each way to give the digits a cell each. `taken` has the digit of each cell that has one.
void place(std::span<const int> digits, std::span<const DigitSet> cells,
           std::array<DigitSet, 4> taken, std::array<DigitSet, 4>& support) {
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (digits.empty()) {
      support[at] |= taken[at] != 0 ? taken[at] : cells[at];
    } else if (taken[at] == 0 && (cells[at] & only(digits[0])) != 0) {
      taken[at] = only(digits[0]);
      place(digits.subspan(1), cells, taken, support);
      taken[at] = 0;
    }
  }
}

void post(const Clue& corner, Model& model) {
  model.propagators.push_back({corner.cells, [digits = corner.values](std::span<DigitSet> cells) {
                                 std::array<DigitSet, 4> support{};
                                 place(digits, cells, {}, support);
                                 std::ranges::copy_n(support.begin(), std::ssize(cells),
                                                     cells.begin());
                                 return true;
                               }});
}

// [{"cells": [...], "values": [1, 1, 7]}]
void read(const Json& value, ClueReader& reader) {
  for (const Json& corner : ClueReader::list(value, "a list of quadruples")) {
    reader.expect_object(corner, "a quadruple with cells and values", {"cells", "values"});
    std::vector<int> cells = reader.cells(corner.find("cells"));
    const Json* stated = corner.find("values");
    if (cells.size() != 4 || stated == nullptr) reader.fail("needs four cells, and values");
    expect_distinct(cells, reader);
    std::vector<int> digits;
    for (const Json& digit : ClueReader::list(*stated, "a list of digits")) {
      if (digit.integer < 1 || digit.integer > reader.side()) ClueReader::reject(digit, "a digit");
      digits.push_back(digit.integer.value_or(0));
    }
    if (digits.size() > cells.size()) reader.fail("has more than four values");
    std::ranges::sort(cells);
    std::ranges::sort(digits);
    reader.add(std::move(cells), std::move(digits));
  }
}

std::string write(std::span<const Clue> corners, int side) {
  return write_list(corners, [&](const Clue& corner) {
    return R"({"cells":)" + write_cells(corner.cells, side) + R"(,"values":)" +
           write_list(corner.values, [](int digit) { return std::to_string(digit); }) + '}';
  });
}

}  // namespace quadruple
}  // namespace

const Constraint kQuadruple = {.key = "quadruples",
                               .aliases = "quadruple",
                               .noun = "quadruple",
                               .title = "quadruples",
                               .read = quadruple::read,
                               .write = quadruple::write,
                               .holds = quadruple::holds,
                               .complaint = "lacks one of its digits",
                               .post = quadruple::post,
                               .look = Look::kBadge,
                               .colour = "white"};

}  // namespace bitdoku::engine
