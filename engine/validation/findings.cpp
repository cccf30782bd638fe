#include "validation/findings.hpp"

#include <numeric>

namespace bitdoku::engine {

Accuracy& Accuracy::operator+=(const Accuracy& other) {
  solutions += other.solutions;
  valid_solutions += other.valid_solutions;
  cells += other.cells;
  right_cells += other.right_cells;
  blank_cells += other.blank_cells;
  right_blank_cells += other.right_blank_cells;
  return *this;
}

std::uint64_t ValidationTotals::finding_count() const {
  return std::accumulate(findings.begin(), findings.end(), std::uint64_t{0});
}

ValidationTotals& ValidationTotals::operator+=(const ValidationTotals& other) {
  for (std::size_t kind = 0; kind < findings.size(); ++kind) {
    findings[kind] += other.findings[kind];
    allowed[kind] += other.allowed[kind];
  }
  rejected_records += other.rejected_records;
  for (std::size_t clues = 0; clues < other.puzzles_by_clues.size(); ++clues) {
    count_clues(clues, other.puzzles_by_clues[clues]);
  }
  accuracy += other.accuracy;
  return *this;
}

}  // namespace bitdoku::engine
