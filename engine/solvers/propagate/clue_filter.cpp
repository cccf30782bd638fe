#include "solvers/propagate/clue_filter.hpp"

#include <algorithm>

#include "rules/constraint.hpp"
#include "solvers/propagate/sum_filter.hpp"

namespace bitdoku::engine {

void ClueFilter::prepare(const Layout& layout) {
  Model model{layout.shape, layout.peers_of};
  for (const Clue& clue : layout.clues) clue.constraint->post(clue, model);
  equations_ = equations_of(model.sums, layout);
  propagators_ = std::move(model.propagators);

  cells_of_filter_.clear();
  suspects_ = {};
  for (const Equation& equation : equations_) {
    std::vector<int>& cells = cells_of_filter_.emplace_back(equation.added);
    cells.insert(cells.end(), equation.subtracted.begin(), equation.subtracted.end());
  }
  for (const Propagator& propagator : propagators_) cells_of_filter_.push_back(propagator.cells);

  pending_.resize((cells_of_filter_.size() + 63) / 64);
  filters_of_cell_.assign(layout.shape.cells() * pending_.size(), 0);
  for (std::size_t filter = 0; filter < cells_of_filter_.size(); ++filter) {
    for (const int cell : cells_of_filter_[filter]) {
      filters_of_cell_[cell * pending_.size() + filter / 64] |= std::uint64_t{1} << filter % 64;
    }
  }
}

void ClueFilter::wake_filters_of(int cell) {
  const std::size_t words = pending_.size();
  for (std::size_t word = 0; word < words; ++word) {
    pending_[word] |= filters_of_cell_[cell * words + word];
  }
}

bool ClueFilter::apply(Board& board, int filter) {
  if (filter < std::ssize(equations_)) return filter_sum(board, equations_[filter]);
  const Propagator& propagator = propagators_[filter - equations_.size()];
  candidates_.clear();
  for (const int cell : propagator.cells) candidates_.push_back(board.digits(cell));
  if (!propagator.narrow(candidates_)) return false;
  for (std::size_t at = 0; at < candidates_.size(); ++at) {
    board.keep_only(propagator.cells[at], candidates_[at]);
  }
  return true;
}

bool ClueFilter::settle(Board& board, std::size_t since, Budget& budget) {
  suspects_ = {};
  std::ranges::fill(pending_, 0);
  for (std::size_t filter = 0; since == 0 && filter < cells_of_filter_.size(); ++filter) {
    pending_[filter / 64] |= std::uint64_t{1} << filter % 64;
  }

  // On a large grid, one node can take seconds.
  const bool is_large = board.layout().shape.side > 2 * kSide;
  while (board.settle() && (!is_large || budget.check_clock())) {
    for (const Placement removed : board.trail().subspan(since)) wake_filters_of(removed.cell);
    since = board.trail().size();
    const auto word = std::ranges::find_if(pending_, [](std::uint64_t bits) { return bits != 0; });
    if (word == pending_.end()) return true;
    const int filter = static_cast<int>(word - pending_.begin()) * 64 + first_bit(*word);
    *word &= *word - 1;
    suspects_ = cells_of_filter_[filter];
    if (!apply(board, filter)) break;
  }
  return false;
}

}  // namespace bitdoku::engine
