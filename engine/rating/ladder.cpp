#include "rating/ladder.hpp"

#include <algorithm>
#include <tuple>

#include "rating/techniques.hpp"

namespace bitdoku::engine {

// Once the rating is past a technique, only what the techniques can do together matters, and not
// which does it. Two things follow. A technique can be dropped if a later one does all that it
// does. And one that is slow and seldom has a step can wait until the rating would otherwise rise.
struct Ladder::Rung {
  Method method;
  int dropped_from = kNoCeiling;
  int waits_from = kNoCeiling;
};

namespace {

int easiest_of(const ErSteps& steps) {
  return std::ranges::min_element(steps, {}, &ErStep::rating)->rating;
}

// A step can spoil a static chain, and these are quick to find again.
bool is_one_at_a_time(Method method) {
  return method == Method::kXCycle || method == Method::kForcingChains;
}

// The scale's order: by length, then by argument, then by where a scan of the sheet meets them.
auto rank_of(const Lead& lead, const Pencilmarks& sheet) {
  int kind = 0;
  Mark met_at = lead.basis;
  if (lead.argument == Argument::kEveryOption) {
    kind = is_cell_choice(lead.basis) ? 1 : 2;
    met_at = kChoices.members[lead.basis][lowest_bit(sheet.options(lead.basis))];
  } else if (lead.argument == Argument::kContradiction) {
    kind = 3;
    met_at = lead.conclusion.mark;
  }
  return std::tuple(lead.nodes, kind, met_at, !lead.conclusion.is_on, lead.conclusion.mark);
}

}  // namespace

Doubts Ladder::doubts(const Question& question, bool only_on) {
  if (doubts_.empty()) {
    const CellSet blanks = question.sheet.cells_where(kHasSeveral);
    for_each_bit(blanks, [&](int cell) {
      for_each_bit(question.sheet.marks(cell) & ~only_digit(question.solution[cell]),
                   [&](int index) { doubts_.push_back({mark_at(cell, index), true}); });
    });
    doubts_on_ = doubts_.size();
    for_each_bit(blanks, [&](int cell) {
      doubts_.push_back({mark_at(cell, question.solution[cell] - 1), false});
    });
  }
  return Doubts(doubts_).first(only_on ? doubts_on_ : doubts_.size());
}

void Ladder::search(Method method, const Question& question) {
  const Pencilmarks& sheet = question.sheet;
  const Wish wish(question.reached);
  switch (method) {
    using enum Method;
    case kFullHouse: return find_full_houses(sheet, steps_);
    case kHiddenSingle:
      find_singles_in_boxes(sheet, steps_);
      if (steps_.empty()) find_singles_in_lines(sheet, steps_);
      return;
    case kDirectPointing: return find_direct_locking(sheet, steps_);
    case kDirectHiddenPair: return find_direct_subsets(sheet, 2, steps_);
    case kNakedSingle: return find_naked_singles(sheet, steps_);
    case kDirectHiddenTriple: return find_direct_subsets(sheet, 3, steps_);
    case kPointing: return find_locked_candidates(sheet, patterns_);
    case kNakedPair: return find_naked_subsets(sheet, 2, patterns_);
    case kXWing: return find_fish(sheet, 2, patterns_);
    case kHiddenPair: return find_hidden_subsets(sheet, 2, 5, patterns_);
    case kNakedTriple: return find_naked_subsets(sheet, 3, patterns_);
    case kSwordfish: return find_fish(sheet, 3, patterns_);
    case kHiddenTriple: return find_hidden_subsets(sheet, 3, 7, patterns_);
    case kXyWing: return find_wings(sheet, 2, patterns_);
    case kXyzWing: return find_wings(sheet, 3, patterns_);
    case kUniqueLoop: return find_unique_loop(sheet, steps_);
    case kNakedQuad: return find_naked_subsets(sheet, 4, patterns_);
    case kJellyfish: return find_fish(sheet, 4, patterns_);
    case kHiddenQuad: return find_hidden_subsets(sheet, 4, 9, patterns_);
    case kBug: return find_bug(sheet, steps_);
    case kAlignedPair: return find_aligned_pair(sheet, steps_);
    case kXCycle:
      return find_chains_and_cycles(sheet, question.solution, doubts(question, true), wish, steps_);
    case kAlignedTriple: return find_aligned_triples(sheet, steps_);
    case kNishio: return find_nishio(sheet, doubts(question, false), wish, leads_);
    case kForcingChains:
      return find_forcing_chains(sheet, doubts(question, false), Wish::easiest(), leads_);
    default:
      return dynamic_.find(sheet, method, doubts(question, false), wish, question.effort, leads_);
  }
}

bool Ladder::climb(const Rung& rung, const Question& question) {
  steps_.clear();
  patterns_.clear();
  leads_.clear();
  search(rung.method, question);
  for (const Pattern& pattern : patterns_) {
    const bool is_claiming = rung.method == Method::kPointing && !is_pointing(pattern);
    steps_.push_back(step_of(is_claiming ? Method::kClaiming : rung.method, pattern));
  }
  std::ranges::sort(leads_, {}, [&](const Lead& lead) { return rank_of(lead, question.sheet); });
  for (const Lead& lead : leads_) steps_.push_back(step_of(lead));
  if (steps_.empty()) return false;
  const int worst = std::max(question.reached, easiest_of(steps_));
  std::erase_if(steps_, [&](const ErStep& step) { return step.rating > worst; });
  if (is_one_at_a_time(rung.method)) {
    const auto length = [](const ErStep& step) { return std::pair(step.rating, step.lead.nodes); };
    std::swap(steps_.front(), *std::ranges::min_element(steps_, {}, length));
    steps_.resize(1);
  }
  return true;
}

ErSteps& Ladder::next_steps(const Question& question) {
  using enum Method;
  // Claiming is found with pointing, and all single chains and cycles together.
  static constexpr auto kRungs = std::to_array<Rung>({
      {kFullHouse, 15},
      {kHiddenSingle},
      {kDirectPointing, 28},
      {kDirectHiddenPair, 34},
      {kNakedSingle},
      {kDirectHiddenTriple, 40},
      {kPointing},
      {kNakedPair},
      {kXWing},
      {kHiddenPair},
      {kNakedTriple},
      {kSwordfish},
      {kHiddenTriple},
      {kXyWing},
      {kXyzWing},
      {kUniqueLoop},
      {kNakedQuad, kNoCeiling, 65},
      {kJellyfish, kNoCeiling, 65},
      {kHiddenQuad, kNoCeiling, 65},
      {kBug},
      {kAlignedPair, kNoCeiling, 65},
      {kXCycle},
      {kAlignedTriple, kNoCeiling, 82},
      {kNishio, kNoCeiling, 82},
      {kForcingChains},
      {kDynamic},
      {kDynamicPlus},
      {kNestedChains},
      {kNestedForcingChains},
      {kNestedDynamic},
      {kNestedTwice},
  });

  doubts_.clear();
  const Rung* waiting = kRungs.begin();  // none before this one is still waiting
  const auto climb_waiting = [&](const Rung* end) {
    for (; waiting < end; ++waiting) {
      if (question.reached >= waiting->waits_from && climb(*waiting, question)) return true;
    }
    return false;
  };
  for (const Rung& rung : kRungs) {
    if (question.reached >= std::min(rung.dropped_from, rung.waits_from)) continue;
    const int least = facts_of(rung.method).rating;
    if ((least > question.reached || rung.method == kDynamicPlus) && climb_waiting(&rung)) break;
    steps_.clear();
    if (least > question.ceiling || question.effort.deadline.has_passed()) break;
    if (!climb(rung, question)) continue;
    if (steps_.front().rating > question.reached || steps_.back().rating > question.reached) {
      ErSteps harder = std::move(steps_);
      if (!climb_waiting(&rung)) steps_ = std::move(harder);
    }
    break;
  }
  return steps_;
}

}  // namespace bitdoku::engine
