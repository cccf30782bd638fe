// The negative forms: where two neighbours have no dot, or no X or V, none could stand. A dot of
// either colour spares a pair from both rules for dots.
#include <algorithm>
#include <array>
#include <set>

#include "rules/catalog.hpp"
#include "rules/digits.hpp"
#include "rules/geometry.hpp"
#include "rules/json_forms.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace negative {

// A part's values are one of these, then the difference, ratio or sum that its cells must not have.
enum Relation : std::uint8_t { kDifference, kRatio, kSum };
constexpr std::array<std::string_view, 3> kNames = {"white_dots", "black_dots", "xv"};

std::set<int> values_ruled_out(int relation, const Rules& rules) {
  if (relation != kRatio) return relation == kSum ? std::set{5, 10} : std::set{1};
  std::set<int> ratios;
  for (const Clue& dot : clues_of(kBlackDot, rules)) ratios.insert(dot.values.front());
  return ratios.empty() ? std::set{2} : ratios;
}

void expand(const Clue& rule, const Rules& rules, std::vector<Clue>& parts) {
  const int relation = rule.values.empty() ? kDifference : rule.values.front();
  std::set<std::pair<int, int>> marked;
  for (const Clue& clue : rules.clues) {
    const bool is_dot = clue.constraint == &kWhiteDot || clue.constraint == &kBlackDot;
    if (relation == kSum ? clue.constraint == &kXv : is_dot)
      marked.insert(std::minmax(clue.cells[0], clue.cells[1]));
  }
  std::vector<int> values = {relation};
  for (const int value : values_ruled_out(relation, rules)) values.push_back(value);
  for (const auto& pair : pairs_apart(rules.shape.side)) {
    if (!marked.contains(pair))
      parts.push_back({rule.constraint, {pair.first, pair.second}, values});
  }
}

bool holds(const FilledClue& pair) {
  const int low = std::ranges::min(pair.digits);
  const int high = std::ranges::max(pair.digits);
  return std::ranges::none_of(std::span(pair.clue.values).subspan(1), [&](int value) {
    if (pair.value() == kRatio) return high == low * value;
    return (pair.value() == kSum ? high + low : high - low) == value;
  });
}

// The digits that cannot stand beside this one, which is among them.
DigitSet barred_by(int digit, int relation, int value) {
  const auto just = [](int other) { return digits_between(other, other); };
  if (relation == kSum) return only(digit) | just(value - digit);
  if (relation == kDifference) return only(digit) | just(digit - value) | just(digit + value);
  return only(digit) | just(digit * value) | (digit % value == 0 ? just(digit / value) : 0);
}

void post(const Clue& pair, Model& model) {
  std::vector<DigitSet> barred(model.shape.side + 1);
  for (int digit = 1; digit <= model.shape.side; ++digit) {
    for (const int value : std::span(pair.values).subspan(1))
      barred[digit] |= barred_by(digit, pair.values.front(), value);
  }
  model.add_pair(pair.cells[0], pair.cells[1], [barred](DigitSet digits) {
    DigitSet by_all = barred[lowest(digits)] & barred[highest(digits)];
    for (const int digit : Digits(by_all != 0 ? digits : 0)) by_all &= barred[digit];
    return ~by_all;
  });
}

// ["xv", "ratio"]: any names of those three constraints, or "kropki" for both kinds of dot.
void read(const Json& value, ClueReader& reader) {
  for (const Json& name : ClueReader::list(value, "a list of constraints")) {
    const Constraint* named = constraint_named(name.text);
    std::vector<int> relations;
    if (named == &kWhiteDot || name.text == "kropki") relations.push_back(kDifference);
    if (named == &kBlackDot || name.text == "kropki") relations.push_back(kRatio);
    if (named == &kXv) relations.push_back(kSum);
    if (relations.empty()) ClueReader::reject(name, "a constraint with a negative form");
    for (const int relation : relations) {
      const Clue rule{&kNegative, {}, {relation}};
      if (std::ranges::count(reader.rules().clues, rule) == 0) reader.add({}, rule.values);
    }
  }
}

std::string write(std::span<const Clue> rules, int /*side*/) {
  return write_list(
      rules, [](const Clue& rule) { return '"' + std::string(kNames[rule.values.front()]) + '"'; });
}

std::string name(const Clue& pair, int side) {
  return "the neighbours " + cell_name(pair.cells[0], side) + " and " +
         cell_name(pair.cells[1], side);
}

std::string fault(const FilledClue& pair) {
  constexpr std::array kFaults = {"are consecutive", "would need a black dot",
                                  "would need an X or a V"};
  return kFaults[pair.value()];
}

}  // namespace negative
}  // namespace

const Constraint kNonConsecutive = {.key = "non_consecutive",
                                    .noun = "non-consecutive rule",
                                    .title = "the non-consecutive rule",
                                    .read = read_flag,
                                    .write = write_flag,
                                    .expand = negative::expand,
                                    .holds = negative::holds,
                                    .name = negative::name,
                                    .fault = negative::fault,
                                    .post = negative::post};

const Constraint kNegative = {.key = "negative",
                              .noun = "negative rule",
                              .title = "negative constraints",
                              .read = negative::read,
                              .write = negative::write,
                              .expand = negative::expand,
                              .holds = negative::holds,
                              .name = negative::name,
                              .fault = negative::fault,
                              .post = negative::post};

}  // namespace bitdoku::engine
