// One step on the Sudoku Explainer scale, and the reasons for it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/patterns.hpp"
#include "rating/scale.hpp"

namespace bitdoku::engine {

// That a mark is true ("on"), or that it is false ("off").
struct Claim {
  Mark mark;
  bool is_on;

  Claim operator!() const { return {mark, !is_on}; }
  friend bool operator==(const Claim&, const Claim&) = default;
};

enum class Argument : std::uint8_t {
  kContradiction,  // the opposite of the conclusion cannot hold
  kEitherWay,      // it follows whether a mark is on or off
  kEveryOption,    // it follows from every option of a choice
};

// What a search for chains finds: enough to rate a step, and to trace its chains if they are
// wanted.
struct Lead {
  Claim conclusion{};
  Method method = Method::kChain;
  Argument argument = Argument::kContradiction;
  std::uint16_t basis = 0;  // the mark or the choice that the argument turns on
  int nodes = 0;

  int rating() const { return chain_rating(method, nodes); }
};

using Leads = std::vector<Lead>;

struct ErStep;

// One node of a chain.
struct Inference {
  Claim claim{};
  std::vector<int> from;      // the earlier nodes that it needs; none for the assumption
  std::vector<ErStep> inner;  // the step that draws it from them, if it takes one
};

// From an assumption to its last consequence, or to the last two if those contradict each other.
using Chain = std::vector<Inference>;

struct ErStep {
  Method method = Method::kFullHouse;
  int rating = 0;
  Pattern pattern;  // its cells, digits and units; and what it removes, beside `removed`
  std::optional<Mark> placed;
  std::vector<Mark> removed;

  int type = 0;    // of a unique loop or a BUG: 1 to 4
  Pattern helper;  // of those, the subset or locked digit; of an exclusion, the excluders
  Lead lead;       // of chains
  std::vector<Chain> chains;  // only where steps are explained
};

using ErSteps = std::vector<ErStep>;

inline ErStep step_of(Method method, const Pattern& pattern, int tenths_more = 0) {
  return {.method = method, .rating = facts_of(method).rating + tenths_more, .pattern = pattern};
}

inline ErStep step_of(const Lead& lead) {
  ErStep step{.method = lead.method, .rating = lead.rating(), .lead = lead};
  const Mark mark = lead.conclusion.mark;
  if (lead.conclusion.is_on) {
    step.placed = mark;
  } else {
    step.pattern.losers = only_cell(cell_of(mark));
    step.pattern.lost_digits = 1U << index_of(mark);
  }
  return step;
}

// The marks of the sheet that the pattern removes.
template <class Visit>
void for_each_loss(const Pencilmarks& sheet, const Pattern& pattern, Visit visit) {
  for_each_bit(pattern.losers, [&](int cell) {
    for_each_bit(sheet.marks(cell) & pattern.lost_digits,
                 [&](int index) { visit(mark_at(cell, index)); });
  });
}

// The steps that a search for chains should return: all that are `enough`, or else the easiest.
class Wish {
 public:
  explicit Wish(int enough) : enough_(enough) {}

  static Wish easiest() { return Wish(0); }
  static Wish everything() { return Wish(kNoCeiling); }

  int worst() const { return worst_; }  // the highest rating that is still wanted
  bool has_found() const { return has_found_; }
  bool is_met() const { return has_found_ && worst_ <= enough_; }
  int enough() const { return enough_; }

  void note(int rating) {
    if (rating > worst_) return;
    has_found_ = true;
    worst_ = std::min(worst_, std::max(rating, enough_));
  }

 private:
  int enough_;
  int worst_ = kNoCeiling;
  bool has_found_ = false;
};

}  // namespace bitdoku::engine
