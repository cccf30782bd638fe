// Kropki dots. Across a white one the digits differ by 1, and across a black one, one is twice the
// other, unless the dot states another difference or ratio.
#include <algorithm>
#include <cstdlib>

#include "rules/catalog.hpp"
#include "rules/digits.hpp"
#include "rules/json_forms.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace kropki {

int usual_value(const Constraint& dot) { return &dot == &kWhiteDot ? 1 : 2; }

bool has_difference(const FilledClue& dot) {
  return std::abs(dot.digits[0] - dot.digits[1]) == dot.value();
}

bool has_ratio(const FilledClue& dot) {
  return std::ranges::max(dot.digits) == dot.value() * std::ranges::min(dot.digits);
}

void post_difference(const Clue& dot, Model& model) {
  model.add_pair(dot.cells[0], dot.cells[1], [by = dot.values.front()](DigitSet digits) {
    return digits << by | digits >> by;
  });
}

void post_ratio(const Clue& dot, Model& model) {
  model.add_pair(dot.cells[0], dot.cells[1], [by = dot.values.front()](DigitSet digits) {
    DigitSet partners = 0;
    for (int low = 1, last = std::min(highest(digits), kLargestSide / by); low <= last; ++low) {
      if ((digits & only(low)) != 0) partners |= only(low * by);
      if ((digits & only(low * by)) != 0) partners |= only(low);
    }
    return partners;
  });
}

void read(const Json& value, ClueReader& reader) {
  for_each_line(value, reader, true, [](StatedLine dot, ClueReader& to) {
    expect_pair(dot.cells, to);
    const int usual = usual_value(to.constraint());
    const int stated = ClueReader::number_in(dot.item, "a number").value_or(usual);
    if (stated < 1 || stated > to.side() - (usual == 1 ? 1 : 0))
      to.fail("has a value that no two digits give");
    to.add({std::ranges::min(dot.cells), std::ranges::max(dot.cells)}, {stated});
  });
}

std::string write(std::span<const Clue> dots, int side) {
  std::vector<Clue> stated(dots.begin(), dots.end());
  for (Clue& dot : stated) std::erase(dot.values, usual_value(*dot.constraint));
  return write_lines(stated, side);
}

std::string label(const Clue& dot, int /*side*/) {
  return dot.values.front() == usual_value(*dot.constraint) ? ""
                                                            : std::to_string(dot.values.front());
}

}  // namespace kropki
}  // namespace

const Constraint kWhiteDot = {.key = "white_dots",
                              .aliases = "difference",
                              .noun = "white dot",
                              .title = "Kropki dots",
                              .read = kropki::read,
                              .write = kropki::write,
                              .holds = kropki::has_difference,
                              .complaint = "is between digits of another difference",
                              .post = kropki::post_difference,
                              .look = Look::kBadge,
                              .colour = "white",
                              .label = kropki::label};

const Constraint kBlackDot = {.key = "black_dots",
                              .aliases = "ratio",
                              .noun = "black dot",
                              .title = "Kropki dots",
                              .read = kropki::read,
                              .write = kropki::write,
                              .holds = kropki::has_ratio,
                              .complaint = "is between digits of another ratio",
                              .post = kropki::post_ratio,
                              .look = Look::kBadge,
                              .colour = "black",
                              .label = kropki::label};

}  // namespace bitdoku::engine
