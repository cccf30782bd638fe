// Single static chains that refute a mark.
#include <algorithm>

#include "rating/chains.hpp"

namespace bitdoku::engine {
namespace {

// Calls refuted(mark, nodes) for each doubt that has a chain of at most most_nodes() to its
// opposite.
template <class Bound, class Refuted>
void for_each_refuted(const Pencilmarks& sheet, Links links, Doubts doubts, Bound most_nodes,
                      Refuted refuted) {
  ChainLanes lanes(sheet, links);
  for (std::size_t first = 0; first < doubts.size(); first += ChainLanes::kLanes) {
    const Doubts some = doubts.subspan(first, std::min(ChainLanes::kLanes, doubts.size() - first));
    lanes.start(some);
    for (int nodes = 4; lanes.is_moving() && nodes <= most_nodes(); nodes += 4) {
      const auto [early, late] = lanes.advance();
      ChainLanes::for_each_lane(early, [&](int lane) { refuted(some[lane].mark, nodes); });
      ChainLanes::for_each_lane(late, [&](int lane) { refuted(some[lane].mark, nodes + 2); });
    }
  }
}

// Of any length.
Leads all_refuted(const Pencilmarks& sheet, Method method, Doubts doubts) {
  Leads leads;
  for_each_refuted(
      sheet, links_of(method), doubts, [] { return kAnyLength; },
      [&](Mark mark, int nodes) {
        leads.push_back({.conclusion = {mark, false}, .method = method, .nodes = nodes});
      });
  return leads;
}

}  // namespace

void find_refuting_chains(const Pencilmarks& sheet, Doubts doubts, Leads& found) {
  found = all_refuted(sheet, Method::kChain, doubts);
}

void find_chains_and_cycles(const Pencilmarks& sheet, const Grid& solution, Doubts doubts,
                            Wish wish, ErSteps& found) {
  const auto offer = [&](const Lead& lead) {
    wish.note(lead.rating());
    if (lead.rating() <= wish.worst()) found.push_back(step_of(lead));
  };
  Leads mixed;
  int shortest = kAnyLength;
  for_each_refuted(
      sheet, Links::kAll, doubts, [&] { return shortest; },
      [&](Mark mark, int nodes) {
        offer(mixed.emplace_back(Lead{.conclusion = {mark, false}, .nodes = nodes}));
        shortest = std::min(shortest, nodes);
      });
  if (wish.is_met() || mixed.empty()) return;

  const Leads of_one_digit = all_refuted(sheet, Method::kXChain, doubts);
  std::ranges::for_each(of_one_digit, offer);
  if (wish.is_met()) return;
  find_cycles(sheet, solution, Method::kXCycle, of_one_digit, wish, found);
  find_cycles(sheet, solution, Method::kYCycle, all_refuted(sheet, Method::kYCycle, doubts), wish,
              found);
  find_cycles(sheet, solution, Method::kCycle, mixed, wish, found);
}

}  // namespace bitdoku::engine
