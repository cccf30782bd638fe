// The steps that a dynamic chain may take where its singles end. The first technique that has any
// gives all of them, shortest first.
#include <algorithm>
#include <memory>

#include "rating/dynamic_chains.hpp"

namespace bitdoku::engine {
namespace {

bool add_patterns(Trace& trace) {
  thread_local Patterns found;
  found.clear();
  const auto add_as = [&](Method method) {
    trace.add(method, found);
    return !found.empty();
  };
  if (find_locked_candidates(trace.sheet(), found); add_as(Method::kPointing)) return true;
  find_hidden_subsets(trace.sheet(), 2, 4, found);
  std::ranges::reverse(found);  // boxes first
  if (add_as(Method::kHiddenPair)) return true;
  find_naked_subsets(trace.sheet(), 2, found);
  std::ranges::reverse(found);
  if (add_as(Method::kNakedPair)) return true;
  find_fish(trace.sheet(), 2, found);
  return add_as(Method::kXWing);
}

// Under an assumption the solution says nothing, so any mark may be false.
std::vector<Claim> all_marks_on(const Pencilmarks& sheet) {
  std::vector<Claim> claims;
  claims.reserve(kMarkCount / 2);
  for_each_bit(sheet.cells_where(kHasSeveral), [&](int cell) {
    sheet.for_each_option(cell, [&](Mark mark) { claims.push_back({mark, true}); });
  });
  return claims;
}

// Each thread has a search for each method that may be inside another.
template <Method kMethod>
void find_inner_dynamic(const Pencilmarks& sheet, Doubts doubts, Leads& found) {
  thread_local const auto search = std::make_unique<DynamicChains>();
  search->find_all(sheet, kMethod, doubts, found);
}

// Leaves out the techniques of `done`, which are known to find nothing.
bool add_chains(Trace& trace, Method done, Method method) {
  using enum Method;
  const Pencilmarks& sheet = trace.sheet();
  const std::vector<Claim> doubts = all_marks_on(sheet);
  Leads found;
  const auto is_due = [&](Method needed) {
    return found.empty() && done < needed && needed <= method;
  };
  if (method < kNestedDynamic) {
    if (is_due(kNestedChains)) find_refuting_chains(sheet, doubts, found);
    if (is_due(kNestedForcingChains)) find_forcing_chains(sheet, doubts, Wish::everything(), found);
  } else {
    if (is_due(kNestedDynamic)) find_inner_dynamic<kDynamic>(sheet, doubts, found);
    if (is_due(kNestedTwice)) find_inner_dynamic<kNestedChains>(sheet, doubts, found);
  }
  if (found.empty()) return false;
  std::ranges::stable_sort(found, {}, &Lead::nodes);
  trace.add(found);
  return true;
}

}  // namespace

void deepen(Trace& trace, Method done, Method method) {
  for (; done < method && !trace.is_contradictory(); done = Method::kDynamic) {
    const bool has_more = (done < Method::kDynamicPlus && add_patterns(trace)) ||
                          (method > Method::kDynamicPlus && add_chains(trace, done, method));
    if (!has_more) return;
    trace.follow();
  }
}

}  // namespace bitdoku::engine
