#include "analysis/minimality.hpp"

#include "analysis/givens.hpp"

namespace bitdoku::engine {
namespace {

struct Question {
  Redundancy* result;
  int cell;
};

// Notes the givens that are plainly redundant, and returns those that take a search.
CellSet check_each_quickly(const Grid& puzzle, Givens& givens, Thoroughness thoroughness,
                           Redundancy& result) {
  CellSet unknown = 0;
  for (int cell = 0; cell < kCells; ++cell) {
    if (puzzle[cell] == 0) continue;
    givens.remove(cell);
    const Givens::Need need = givens.need_without_search(cell);
    givens.restore(cell);
    if (need == Givens::Need::kUnknown) unknown |= only_cell(cell);
    if (need != Givens::Need::kRedundant) continue;
    result.cells |= only_cell(cell);
    if (thoroughness == Thoroughness::kAnyGiven) return 0;
  }
  return unknown;
}

void answer(std::vector<Question>& questions, RivalSearch& search) {
  const std::span<const Outcome> outcomes = search.run();
  for (std::size_t index = 0; index < questions.size(); ++index) {
    const auto [result, cell] = questions[index];
    if (outcomes[index].count != 0) continue;
    result->cells |= only_cell(cell);
    if (outcomes[index].timed_out) result->is_known = false;
  }
  questions.clear();
}

}  // namespace

int Redundancy::count() const {
  return std::popcount(static_cast<std::uint64_t>(cells)) +
         std::popcount(static_cast<std::uint64_t>(cells >> 64));
}

std::vector<Redundancy> find_redundant_givens(std::span<const Grid> puzzles,
                                              std::span<const Grid> solutions,
                                              std::span<const Status> statuses,
                                              Thoroughness thoroughness, RivalSearch& search) {
  std::vector<Redundancy> results(puzzles.size());
  std::vector<Question> questions;
  for (std::size_t index = 0; index < puzzles.size(); ++index) {
    if (statuses[index] != Status::kUnique) continue;
    Redundancy& result = results[index];
    result.is_known = true;
    Givens givens(puzzles[index], solutions[index]);
    for_each_bit(check_each_quickly(puzzles[index], givens, thoroughness, result), [&](int cell) {
      givens.remove(cell);
      search.add(givens.rivals(cell));
      givens.restore(cell);
      questions.push_back({&result, cell});
    });
    if (search.size() >= RivalSearch::kGoodRound) answer(questions, search);
  }
  answer(questions, search);
  return results;
}

}  // namespace bitdoku::engine
