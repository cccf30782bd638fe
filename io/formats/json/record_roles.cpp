#include "formats/json/record_roles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "cells/damage.hpp"
#include "core/error.hpp"
#include "formats/json/scanner.hpp"
#include "formats/json/values.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io::json {
namespace {

bool names_solution(const Step& step) { return role_of(step.key) == FieldRole::kSolution; }

// "answer": "B" and "solutions": 1 are no stored solutions, but null is one that is missing.
bool could_be_grid(std::string_view value) {
  constexpr std::size_t kShortest = 16;
  return value == "null" || value == "NaN" || value == "\"\"" || value == "[]" ||
         (!value.starts_with('{') && value.size() >= kShortest);
}

// Leaves `path` at the first value within `value` that `test` accepts, nearer ones first.
template <class Test>
bool find_path(std::string_view value, Path& path, std::size_t deepest, const Test& test) {
  for (const bool goes_deeper : {false, true}) {
    Members members(value);
    for (Member member; path.size() < deepest && members.next(member); path.pop_back()) {
      path.push_back(step_to(member));
      if (goes_deeper ? find_path(member.value, path, deepest, test) : test(member.value)) {
        return true;
      }
    }
  }
  return false;
}

// The pattern may start above the record, and what it names need not be sound.
std::optional<Site> stated_solution(std::string_view record, const Sites& grids, Path pattern) {
  for (Path path; !pattern.empty(); pattern.erase(pattern.begin())) {
    const auto is_stated = [&](std::string_view) { return ends_at(path, pattern); };
    if (!find_path(record, path, kDeepestNesting, is_stated)) continue;
    const Site* grid = first_of(grids, [&](const Site& site) {
      return site.depth() >= path.size() && std::equal(path.begin(), path.end(), site.path.begin());
    });
    return grid != nullptr ? *grid : Site{.path = path};
  }
  return std::nullopt;
}

bool is_beside(const Path& one, const Path& other) {
  return one != other && one.size() == other.size() &&
         std::equal(one.begin(), one.end() - 1, other.begin());
}

// As an option would name it.
std::string name_of(const Path& path) {
  return path.size() == 1 && path[0].is_index() ? std::to_string(path[0].index + 1)
                                                : quote(to_string(path));
}

bool is_blank(std::string_view cell) {
  return cell.empty() || cell == "-1" || is_blank_mark(cell[0]);
}

// Whether `grid` has at least this share of the givens of `puzzle`, however either is spelled.
bool has_givens_of(const Site& grid, const Site& puzzle, double share) {
  CellWords cells;
  CellWords givens;
  if (grid.side != puzzle.side || !split_grid(grid.cells, grid.side, cells) ||
      !split_grid(puzzle.cells, puzzle.side, givens)) {
    return false;
  }
  int given = 0;
  int kept = 0;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (is_blank(givens[cell])) continue;
    ++given;
    kept += cells[cell] == givens[cell] ? 1 : 0;
  }
  return kept >= share * given;
}

// The same puzzle again, or an attempt at solving it, which may have lost a given or two.
bool builds_on(const Site& grid, const Site& puzzle) { return has_givens_of(grid, puzzle, 0.9); }

bool resembles_grid(std::string_view value) {
  const std::optional<std::string> cells = cell_text(value);
  return cells && cells->size() > kCells / 2 && resembles_puzzle(*cells, Alphabet({}, kSide));
}

// Lowest wins: near the puzzle, then "solution" itself, and last what a model may have written.
auto rank_of(const Path& solution, const Path& puzzle) {
  const auto named = std::find_if(solution.begin(), solution.end(), names_solution);
  const auto shared = std::mismatch(solution.begin(), named, puzzle.begin(), puzzle.end()).first;
  const std::string name = listed_name(named->key);
  return std::tuple(named - shared, name != " solution ", name.starts_with(" output"));
}

[[noreturn]] void refuse_two(const Site& one, const Site& other, std::string_view role) {
  throw Error(fmt::format("{0} and {1} could each be the {2}: choose with --{2}-field",
                          name_of(one.path), name_of(other.path), role));
}

std::optional<Site> named_solution(std::string_view record, const Path& puzzle, Sites grids,
                                   bool must_be_clear) {
  std::erase_if(grids, [](const Site& site) {
    return std::none_of(site.path.begin(), site.path.end(), names_solution);
  });
  // One that is missing or damaged in this record still is the solution.
  Path path;
  const auto is_unsound = [&](std::string_view value) {
    const auto is_here = [&](const Site& site) { return site.path == path; };
    return path != puzzle && names_solution(path.back()) && !first_of(grids, is_here) &&
           could_be_grid(value) && (grids.empty() || value == "null" || resembles_grid(value));
  };
  if (find_path(record, path, puzzle.size(), is_unsound)) grids.push_back({.path = path});
  if (grids.empty()) return std::nullopt;

  const auto rank = [&](const Site& site) { return rank_of(site.path, puzzle); };
  const Site& best = *std::ranges::min_element(grids, {}, rank);
  const Site* rival = first_of(grids, [&](const Site& site) {
    return site.is_sound && is_beside(site.path, best.path) && names_solution(site.path.back()) &&
           rank(site) == rank(best) && !has_givens_of(site, best, 1);
  });
  if (rival != nullptr && must_be_clear) refuse_two(best, *rival, "solution");
  return best;
}

std::optional<Site> unnamed_solution(std::string_view record, const Site& puzzle,
                                     const Sites& grids, bool must_be_clear) {
  if (const Site* full = first_of(grids, [](const Site& site) { return site.is_full; })) {
    const Site* rival = first_of(
        grids, [&](const Site& site) { return site.is_full && is_beside(site.path, full->path); });
    if (rival != nullptr && must_be_clear) refuse_two(*full, *rival, "solution");
    return *full;
  }
  // Beside a puzzle with a name, any other grid could be a player's progress or a prompt.
  if (puzzle.is_named) return std::nullopt;
  const Site* unfinished = first_of(grids, [&](const Site& site) {
    return is_beside(site.path, puzzle.path) && builds_on(site, puzzle) &&
           !has_givens_of(puzzle, site, 1);
  });
  if (unfinished != nullptr) return *unfinished;
  Path path;
  const auto is_damaged = [&](std::string_view value) {
    return is_beside(path, puzzle.path) && resembles_grid(value) &&
           cell_text(value)->find_first_of("0.") == std::string::npos;
  };
  if (find_path(record, path, puzzle.path.size(), is_damaged)) return Site{.path = path};
  return std::nullopt;
}

}  // namespace

void require_clear_puzzle(std::string_view record, const Site& puzzle, const Sites& grids,
                          const ReadOptions& options) {
  if (!options.puzzle_field.empty() || puzzle.path.empty() || !puzzle.is_sound) return;
  if (puzzle.is_full) {
    // It is more likely the answer to a puzzle that lies in a prompt, or in some other spelling.
    Path path;
    const auto is_long = [&](std::string_view value) {
      const auto is_here = [&](const Site& site) { return site.path == path; };
      return value.size() > puzzle.cells.size() && !value.starts_with('{') &&
             is_beside(path, puzzle.path) && !first_of(grids, is_here);
    };
    if (puzzle.is_named || !find_path(record, path, puzzle.path.size(), is_long)) return;
    throw Error(fmt::format(
        "{} is a full grid, and {} beside it is no grid: give each puzzle a field of its own, or "
        "choose with --puzzle-field",
        name_of(puzzle.path), name_of(path)));
  }
  if (listed_name(puzzle.path.back().key) == " puzzle ") return;
  const Path solution = parse_pattern(options.solution_field);
  const Site* rival = first_of(grids, [&](const Site& site) {
    if (site.is_full || !is_beside(site.path, puzzle.path)) return false;
    const FieldRole role = role_of(site.path.back().key);
    return role == (puzzle.is_named ? FieldRole::kPuzzle : FieldRole::kOther) &&
           !ends_at(site.path, solution) && !builds_on(site, puzzle);
  });
  if (rival != nullptr && puzzle.side != 0) refuse_two(puzzle, *rival, "puzzle");
}

std::optional<Site> find_solution(std::string_view record, const Site& puzzle, Sites grids,
                                  const ReadOptions& options) {
  const Path pattern = parse_pattern(options.solution_field);
  if (!pattern.empty()) return stated_solution(record, grids, pattern);
  std::erase_if(grids, [&](const Site& site) { return site.path == puzzle.path; });
  if (auto named = named_solution(record, puzzle.path, grids, options.reads_stored)) return named;
  return unnamed_solution(record, puzzle, grids, options.reads_stored);
}

}  // namespace bitdoku::io::json
