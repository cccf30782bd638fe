#include "generate/pattern.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/interruption.hpp"
#include "generate/full_grid.hpp"

namespace bitdoku::engine {
namespace {

constexpr std::string_view kGivenMarks = "123456789xX#";
constexpr std::string_view kBlankMarks = ".0_-";
constexpr std::string_view kSeparators = " \t\r\n|/";

class Descent {
 public:
  Descent(CellSet pattern, Random& random, Kernel& kernel)
      : pattern_(pattern), random_(random), kernel_(kernel) {}

  std::optional<Find> run() {
    while (work_ < kMostWork) {
      Interruption::throw_if_requested();
      neighbours_.clear();
      waiting_.empty() ? start_afresh() : go_on_from_best();
      if (const std::optional<Grid> puzzle = count_neighbours()) return with_solution(*puzzle);
    }
    return std::nullopt;
  }

 private:
  static constexpr int kAtOnce = 8;  // puzzles to change, whose neighbours then fill the lanes
  static constexpr std::uint64_t kMostWork = 4'000'000;  // puzzles and solutions counted

  void start_afresh() {
    limit_ *= 4;
    for (int i = 0; i < kAtOnce; ++i) add_neighbours(cut_to(pattern_, draw_full_grid(random_)));
  }

  void go_on_from_best() {
    for (int i = 0; i < kAtOnce && !waiting_.empty(); ++i) {
      const auto [solutions, puzzle] = waiting_.extract(waiting_.begin()).value();
      limit_ = 4 * solutions;  // room to leave a hollow
      add_neighbours(puzzle);
    }
  }

  void add_neighbours(const Grid& puzzle) {
    for_each_bit(pattern_, [&](int cell) {
      unsigned taken = only_digit(puzzle[cell]);
      for (const int peer : kGeometry.peer_cells[cell]) taken |= 1U << puzzle[peer] >> 1;
      for_each_bit(CandidateSet::kAllDigits & ~taken,
                   [&](int index) { neighbours_.emplace_back(puzzle)[cell] = index + 1; });
    });
  }

  // Returns the first that is unique.
  std::optional<Grid> count_neighbours() {
    std::vector<Outcome> outcomes(neighbours_.size());
    kernel_.solve(neighbours_, {.limit = limit_, .wanted = Wanted::kCountOnly}, outcomes, {});
    ++work_;
    for (std::size_t index = 0; index < outcomes.size(); ++index) {
      const std::uint64_t count = outcomes[index].count;
      work_ += 1 + count;
      if (count == 1) return neighbours_[index];
      if (count != 0 && count < limit_ && seen_.insert(neighbours_[index]).second) {
        waiting_.emplace(count, neighbours_[index]);
      }
    }
    return std::nullopt;
  }

  Find with_solution(const Grid& puzzle) {
    Find find{.puzzle = puzzle};
    Outcome outcome{};
    kernel_.solve({&puzzle, 1}, {.limit = 1}, {&outcome, 1}, {&find.solution, 1});
    return find;
  }

  CellSet pattern_;
  Random& random_;
  Kernel& kernel_;
  std::uint64_t limit_ = 2;
  std::uint64_t work_ = 0;
  std::set<std::pair<std::uint64_t, Grid>> waiting_;  // by their number of solutions
  std::set<Grid> seen_;
  std::vector<Grid> neighbours_;
};

}  // namespace

CellSet pattern_from_text(std::string_view text) {
  constexpr std::string_view kHelp =
      "write 81 cells, with x or a digit for a given and . for a blank";
  CellSet pattern = 0;
  std::size_t cells = 0;
  for (const char mark : text) {
    if (kSeparators.find(mark) != std::string_view::npos) continue;
    const bool is_given = kGivenMarks.find(mark) != std::string_view::npos;
    if (!is_given && kBlankMarks.find(mark) == std::string_view::npos) {
      throw Error(
          fmt::format("cell {} of the pattern is neither given nor blank: {}", cells + 1, kHelp));
    }
    if (is_given && cells < kCells) pattern |= only_cell(static_cast<int>(cells));
    ++cells;
  }
  if (cells != kCells) throw Error(fmt::format("the pattern has {} cells: {}", cells, kHelp));
  return pattern;
}

int count_cells(CellSet cells) {
  int count = 0;
  for_each_bit(cells, [&](int /*cell*/) { ++count; });
  return count;
}

void check_pattern(CellSet pattern) {
  for (int line = 0; line < kFirstBox; ++line) {
    const int partner = line % 3 == 2 ? line - 2 : line + 1;
    if ((pattern & (kGeometry.unit_set[line] | kGeometry.unit_set[partner])) != 0) continue;
    throw Error(fmt::format(
        "no puzzle with this pattern is unique: {} {} and {} are blank, and can trade places",
        line < kFirstColumn ? "rows" : "columns", std::min(line, partner) % kSide + 1,
        std::max(line, partner) % kSide + 1));
  }
}

Grid cut_to(CellSet pattern, const Grid& grid) {
  Grid puzzle{};
  for_each_bit(pattern, [&](int cell) { puzzle[cell] = grid[cell]; });
  return puzzle;
}

std::optional<Find> fill_pattern(CellSet pattern, Random& random, Kernel& kernel) {
  return Descent(pattern, random, kernel).run();
}

}  // namespace bitdoku::engine
