#include "formats/json/record_roles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "cells/damage.hpp"
#include "core/error.hpp"
#include "formats/json/values.hpp"
#include "schema/chooser.hpp"

namespace bitdoku::io::json {
namespace {

constexpr std::size_t kGridsSeen = 64;

bool names_solution(const Step& step) { return role_of(step.key) == FieldRole::kSolution; }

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

// The members of the first records, by their paths.
struct Fields {
  Path lead;
  int side;
  const ReadOptions& options;
  const Layout& layout;
  std::vector<FieldSample> samples;
  std::vector<Path> paths;
  std::map<std::string, std::size_t> index;

  // Under "solution", a grid of any name is one.
  std::size_t find_or_add(const Path& path) {
    const auto [entry, is_new] = index.try_emplace(to_string(path), samples.size());
    if (!is_new) return entry->second;
    const auto named = std::find_if(path.begin(), path.end() - 1, names_solution);
    const Path parent(path.begin(), path.end() - 1);
    const bool is_column = path.size() == 1 && path[0].is_index();
    paths.push_back(path);
    samples.push_back({std::string(is_column ? layout.name_of(path[0]) : named->key),
                       is_column ? std::to_string(path[0].index + 1) : quote(entry->first),
                       to_string(named == path.end() - 1 ? parent : path),
                       std::equal(parent.begin(), parent.end(), lead.begin(), lead.end() - 1)});
    return entry->second;
  }

  // Sound grids count at any depth; other values only as deep as the puzzle lies.
  void add(std::size_t number, std::string_view record, const Sites& grids) {
    constexpr std::size_t kShortest = 16;  // "answer": "B" and "solutions": 1 are no solutions
    const auto note = [&](const Path& path, std::string_view text) {
      samples[find_or_add(path)].add(number, text, side, options);
    };
    for (const Site& grid : grids) {
      if (!grid.path.empty()) note(grid.path, grid.cells);
    }
    Path path;
    find_path(record, path, lead.size(), [&](std::string_view value) {
      const std::string_view key = path.size() == 1 ? layout.name_of(path[0]) : path.back().key;
      const bool is_missing = value == "null" || value == "NaN" || value == "\"\"" || value == "[]";
      const bool has_members =
          value.starts_with('{') ||
          (value.starts_with('[') && skip_space(value.substr(1)).starts_with('{'));
      if (has_members || is_rule(topic_of(key))) return false;
      if (is_missing || (value.size() < kShortest && may_name_count(role_of(key)))) note(path, "");
      if (value.size() >= kShortest &&
          !first_of(grids, [&](auto& it) { return it.path == path; })) {
        note(path, cell_text(value).value_or(std::string(value)));
      }
      return false;
    });
  }

  // Of several members with a solution's name, those nearest to the puzzle are its own.
  std::vector<FieldSample> without_far_solutions() const {
    const auto distance = [&](std::size_t field) {
      const Path& path = paths[field];
      const auto named = std::ranges::find_if(path, names_solution);
      const auto shared = std::mismatch(path.begin(), named, lead.begin(), lead.end()).first;
      return named == path.end() ? -1 : named - shared;
    };
    std::ptrdiff_t nearest = kDeepestNesting;
    for (std::size_t field = 0; field < samples.size(); ++field) {
      const bool counts = samples[field].sound > 0 || samples[field].others == 0;
      if (counts && distance(field) >= 0) nearest = std::min(nearest, distance(field));
    }
    std::vector<FieldSample> near = samples;
    for (std::size_t field = 0; field < samples.size(); ++field) {
      if (distance(field) > nearest) near[field] = {.may_be_puzzle = false};
    }
    return near;
  }
};

}  // namespace

std::string assign_roles(std::string_view record, const Site& lead,
                         const std::function<std::string_view()>& next_record, const Head& head,
                         const ReadOptions& options, Layout& layout) {
  const Search search(options, Alphabet({}, kSide));
  const Path pattern = parse_pattern(options.solution_field);
  const bool is_stated = !options.solution_field.empty();
  if (layout.puzzle.empty() && !is_stated) return "";

  Sites grids = search.grids(record, kGridsSeen);
  std::optional<Site> stated = stated_solution(record, grids, pattern);
  while (is_stated && !stated) {
    const std::string_view next = next_record();
    if (next.empty()) {
      throw Error(fmt::format("{}: the first records have no {}, which --solution-field names",
                              head.name, options.solution_field));
    }
    stated = stated_solution(next, search.grids(next, kGridsSeen), pattern);
  }
  if (stated) layout.solution = stated->path;
  if (layout.puzzle.empty()) return "";

  Fields fields{layout.puzzle,
                lead.side != 0  ? lead.side
                : grids.empty() ? kSide
                                : grids[0].side,
                options, layout};
  fields.add(0, record, grids);
  Roles roles;
  // The chooser sees no puzzle in cages alone, or in cells that are objects.
  if (!options.puzzle_field.empty() || lead.side == 0) {
    roles.puzzle = fields.find_or_add(layout.puzzle);
  }
  if (stated && stated->path != layout.puzzle) roles.solution = fields.find_or_add(stated->path);

  roles = choose_roles(fields.without_far_solutions(), roles, options);

  // Where no name would find it later, a solution that the first record lacks is looked for now.
  // Nor can one record show that two grids without a name are always the same.
  const bool is_open =
      roles.solution ? role_of(fields.samples[*roles.solution].name) != FieldRole::kSolution &&
                           grids.size() > 2
                     : !lead.is_named && !lead.is_full;
  if (is_open && !is_stated && options.reads_stored && head.can_look_ahead) {
    for (std::size_t number = 1; number < kGridsSeen && !(record = next_record()).empty();) {
      fields.add(number++, record, search.grids(record, kGridsSeen));
    }
    roles = choose_roles(fields.without_far_solutions(), {roles.puzzle}, options);
  }
  layout.puzzle = fields.paths[roles.puzzle.value_or(0)];
  if (roles.clues) layout.clues_field = to_string(fields.paths[*roles.clues]);
  if (roles.regions) layout.regions = fields.paths[*roles.regions];
  if (!roles.solution) return "";
  layout.solution = fields.paths[*roles.solution];
  const FieldSample& solution = fields.samples[*roles.solution];
  return solution.with_blanks == 0 && !solution.grids.empty() ? solution.grids.front() : "";
}

}  // namespace bitdoku::io::json
