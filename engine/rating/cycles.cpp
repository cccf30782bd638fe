// Chains that close on themselves.
//
// Round a cycle, either the marks that are on are all true, or those that are off are. So a cell
// outside it that sees one of each kind, of one digit, loses that digit.
#include <algorithm>

#include "rating/chains.hpp"

namespace bitdoku::engine {
namespace {

std::vector<Mark> removed_by(const Pencilmarks& sheet, std::span<const Claim> cycle) {
  CellSet cells = 0;
  std::array<std::array<CellSet, 2>, kSide> seeing{};  // [digit][is on]
  for (const auto [mark, is_on] : cycle) {
    cells |= only_cell(cell_of(mark));
    seeing[index_of(mark)][is_on] |= kGeometry.peer_set[cell_of(mark)];
  }
  std::vector<Mark> removed;
  for (int index = 0; index < kSide; ++index) {
    const CellSet losers = seeing[index][0] & seeing[index][1] & ~cells;
    if (losers == 0) continue;
    for_each_bit(losers & sheet.cells_with(index),
                 [&](int cell) { removed.push_back(mark_at(cell, index)); });
  }
  return removed;
}

// A cycle that is no easier than a step already found can wait.
int longest_wanted(Method method, const Wish& wish) {
  return most_nodes(method, wish.worst() - (wish.has_found() && !wish.is_met() ? 1 : 0));
}

// From `start` off to a rival of it on, which turns it off again.
void find_cycles_through(const Pencilmarks& sheet, Method method, Mark start, Wish& wish,
                         ErSteps& found) {
  const Links links = links_of(method);
  const ShortestChains chains(sheet, links, {start, false}, longest_wanted(method, wish));
  sheet.for_each_rival(start, first_seat(links), [&](Mark rival) {
    const int nodes = chains.nodes({rival, true});
    if (nodes < 4) return;
    std::vector<Claim> cycle = chains.chain_to({rival, true});
    std::vector<Mark> removed = removed_by(sheet, cycle);
    if (removed.empty()) return;
    cycle.push_back(cycle.front());
    ErStep& step = found.emplace_back(step_of(method, {}));
    step.lead = {.method = method, .nodes = nodes};
    step.rating = step.lead.rating();
    step.removed = std::move(removed);
    step.chains.push_back(chain_of(cycle));
    wish.note(step.rating);
  });
}

// The cells of two marks that a Y-cycle could pass through: for each digit, they see another.
CellSet y_cycle_cells(const Pencilmarks& sheet) {
  CellSet cells = sheet.cells_where(kHasTwo);
  std::array<CellSet, kSide> cells_with{};
  for (int index = 0; index < kSide; ++index) cells_with[index] = sheet.cells_with(index);
  for (CellSet before = 0; cells != before;) {
    before = cells;
    for_each_bit(before, [&](int cell) {
      const CellSet seen = cells & kGeometry.peer_set[cell];
      for_each_bit(sheet.marks(cell), [&](int index) {
        cells &= (seen & cells_with[index]) == 0 ? ~only_cell(cell) : cells;
      });
    });
  }
  return cells;
}

}  // namespace

void find_cycles(const Pencilmarks& sheet, const Grid& solution, Method method,
                 const Leads& refuted, Wish& wish, ErSteps& found) {
  std::array<CellSet, kSide> seeing{};
  for (const Lead& lead : refuted) {
    if (lead.nodes > longest_wanted(method, wish) + 2) continue;
    const Mark mark = lead.conclusion.mark;
    seeing[index_of(mark)] |= kGeometry.peer_set[cell_of(mark)];
  }
  if (seeing == std::array<CellSet, kSide>{}) return;

  // A Y-cycle is rated far below the chain, so even one that goes a long way round counts.
  if (method == Method::kYCycle) {
    return for_each_bit(y_cycle_cells(sheet), [&](int cell) {
      sheet.for_each_option(
          cell, [&](Mark mark) { find_cycles_through(sheet, method, mark, wish, found); });
    });
  }
  // Of the two marks that the loser sees, one is true.
  for_each_bit(sheet.cells_where(kHasSeveral), [&](int cell) {
    const int index = solution[cell] - 1;
    if ((seeing[index] & only_cell(cell)) == 0) return;
    find_cycles_through(sheet, method, mark_at(cell, index), wish, found);
  });
}

}  // namespace bitdoku::engine
