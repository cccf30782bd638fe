#include "rating/chains.hpp"
#include "rating/trace.hpp"

namespace bitdoku::engine {

void find_nishio(const Pencilmarks& sheet, Doubts doubts, Wish wish, Leads& found) {
  Trace trace;
  for (const Claim doubt : doubts) {
    trace.start(sheet, doubt, Links::kOneDigit);
    if (!trace.is_contradictory()) continue;
    const int most = most_nodes(Method::kNishio, wish.worst());
    const int nodes = trace.contradiction_nodes(most);
    if (nodes > most) continue;
    found.push_back({.conclusion = !doubt, .method = Method::kNishio, .nodes = nodes});
    wish.note(found.back().rating());
  }
}

}  // namespace bitdoku::engine
