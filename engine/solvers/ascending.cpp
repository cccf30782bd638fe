#include "solvers/ascending.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/thread_time.hpp"
#include "rules/digits.hpp"

namespace bitdoku::engine {
namespace {

constexpr std::uint64_t kSolutionsInPage = 1 << 15;
constexpr std::uint64_t kCellsInPage = 1 << 22;

}  // namespace

AscendingSolutions::AscendingSolutions(Puzzle puzzle, std::uint64_t limit, double timeout_seconds)
    : whole_(std::move(puzzle)), wanted_(limit), timeout_seconds_(timeout_seconds) {}

bool AscendingSolutions::next(Solver& solver, std::vector<Cells>& page) {
  page.clear();
  while (page.empty() && wanted_ > 0 && !timed_out_) {
    std::optional<Puzzle> part = next_part();
    if (!part) break;
    list(solver, std::move(*part), page);
  }
  if (timed_out_) page.clear();
  wanted_ -= page.size();
  return !page.empty();
}

std::optional<Puzzle> AscendingSolutions::next_part() {
  if (whole_) return std::exchange(whole_, std::nullopt);
  for (; !splits_.empty(); splits_.pop_back()) {
    Split& split = splits_.back();
    while (split.cell > 0) {
      const int cell = --split.cell;
      const DigitSet higher = split.puzzle.allowed(cell) & digits_above(split.smallest[cell]);
      if (higher == 0) continue;
      Puzzle part = split.puzzle;
      std::copy_n(split.smallest.begin(), cell, part.givens.begin());
      part.pencilmarks.resize(part.givens.size(), part.rules.shape.all_digits());
      part.pencilmarks[cell] = higher;
      return part;
    }
  }
  return std::nullopt;
}

template <class Search>
Outcome AscendingSolutions::timed(Goal goal, const Search& search) {
  goal.timeout_seconds = timeout_seconds_ > 0 ? timeout_seconds_ - seconds_used_ : 0;
  Outcome outcome{0, timeout_seconds_ > 0 && goal.timeout_seconds <= 0};
  if (!outcome.timed_out) {
    const double start = timeout_seconds_ > 0 ? thread_seconds() : 0;
    search(goal, std::span(&outcome, 1));
    if (timeout_seconds_ > 0) seconds_used_ += thread_seconds() - start;
  }
  timed_out_ = outcome.timed_out;
  return outcome;
}

void AscendingSolutions::list(Solver& solver, Puzzle part, std::vector<Cells>& page) {
  const Puzzle* const parts[] = {&part};
  const int cells = part.rules.shape.cells();
  const std::uint64_t room = std::min({wanted_, kSolutionsInPage, kCellsInPage / cells});
  const Outcome listed = timed({.limit = room + 1}, [&](const Goal& goal, std::span<Outcome> out) {
    solver.enumerate(parts, goal, out, [&](std::size_t, std::span<const std::uint8_t> solution) {
      page.emplace_back(solution.begin(), solution.end());
    });
  });
  if (timed_out_) return;
  if (listed.count <= room) {
    std::ranges::sort(page, [&](const Cells& left, const Cells& right) {
      return std::memcmp(left.data(), right.data(), cells) < 0;
    });
    return;
  }
  page.resize(1);
  timed({.limit = 1, .wanted = Wanted::kSmallestSolution},
        [&](const Goal& goal, std::span<Outcome> out) { solver.solve(parts, goal, out, page); });
  splits_.push_back({std::move(part), page[0], cells});
}

}  // namespace bitdoku::engine
