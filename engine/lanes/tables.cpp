#include "lanes/tables.hpp"

#include <algorithm>
#include <bitset>
#include <utility>

namespace bitdoku::engine::lanes {
namespace {

using CellSet = std::bitset<kMostCells>;

CellSet set_of(const std::vector<int>& cells) {
  CellSet set;
  for (const int cell : cells) set.set(cell);
  return set;
}

void add_houses(std::span<const CellSet> houses, Tables& tables) {
  const auto none = static_cast<std::uint16_t>(houses.size());
  tables.houses_of.assign(tables.cells, {none, none, none, none});
  for (std::size_t place = 0; place < tables.house_cells.size(); ++place) {
    auto& known = tables.houses_of[tables.house_cells[place]];
    const auto free = std::ranges::find(known, none);
    if (free != known.end()) *free = static_cast<std::uint16_t>(place / tables.side);
  }
}

void add_unequal_cells(std::span<const std::vector<int>> groups, std::span<const CellSet> houses,
                       Tables& tables) {
  std::vector<CellSet> in_house(tables.cells), in_group(tables.cells);
  for (const std::vector<int>& group : groups) {
    const CellSet set = set_of(group);
    for (const int cell : group) in_group[cell] |= set;
  }
  for (std::size_t place = 0; place < tables.house_cells.size(); ++place) {
    in_house[tables.house_cells[place]] |= houses[place / tables.side];
  }
  for (int cell = 0; cell < tables.cells; ++cell) {
    const CellSet others = in_group[cell] & ~in_house[cell];
    tables.unequal_counts.push_back(static_cast<std::uint8_t>(others.count()));
    if (others.none()) continue;
    for (int other = 0; other < tables.cells; ++other) {
      if (others[other]) tables.unequal_cells.push_back(other);
    }
  }
}

struct Split {
  CellSet covered;
  std::vector<int> neighbours;  // the other house of each segment
};

// Each overlap of two cells or more goes into the first split that has room for it.
std::vector<Split> splits_of(int house, std::span<const CellSet> houses) {
  std::vector<Split> splits;
  for (int other = 0; other < std::ssize(houses); ++other) {
    const CellSet shared = houses[house] & houses[other];
    if (shared.none() || shared == houses[house] || shared.count() < 2) continue;
    auto split = std::ranges::find_if(
        splits, [&](const Split& candidate) { return (candidate.covered & shared).none(); });
    if (split == splits.end()) split = splits.emplace(split);
    split->covered |= shared;
    split->neighbours.push_back(other);
  }
  return splits;
}

void add_segments(std::span<const CellSet> houses, Tables& tables) {
  const int count = static_cast<int>(houses.size());
  std::vector<std::pair<int, int>> owners;  // of each segment: its house, and the other or -1
  std::vector<std::uint16_t> segment_between(count * count);
  const auto add = [&](int house, int other, const CellSet& cells) {
    if (other >= 0) segment_between[house * count + other] = owners.size();
    owners.emplace_back(house, other);
    Segment& segment = tables.segments.emplace_back();
    for (const int cell : std::span(tables.house_cells).subspan(house * tables.side, tables.side)) {
      if (!cells[cell]) continue;
      tables.segment_cells.push_back(cell);
      ++segment.size;
    }
    ++tables.split_sizes.back();
  };
  for (int house = 0; house < count; ++house) {
    for (const Split& split : splits_of(house, houses)) {
      tables.split_sizes.push_back(0);
      for (const int other : split.neighbours) add(house, other, houses[other]);
      if (split.covered != houses[house]) add(house, -1, ~split.covered);
    }
  }
  if (owners.size() > kMostSegments) {
    tables.split_sizes.clear();
    return;
  }
  for (std::size_t index = 0; index < owners.size(); ++index) {
    const auto [house, other] = owners[index];
    tables.segments[index].twin =
        other < 0 ? owners.size() : segment_between[other * count + house];
  }
}

}  // namespace

Tables::Tables(int side, std::span<const std::vector<int>> groups)
    : side(side), cells(side * side) {
  std::vector<CellSet> houses;
  for (const std::vector<int>& group : groups) {
    if (std::ssize(group) != side || houses.size() == kMostHouses) continue;
    houses.push_back(set_of(group));
    house_cells.insert(house_cells.end(), group.begin(), group.end());
  }
  house_count = static_cast<int>(houses.size());
  add_houses(houses, *this);
  if (houses.size() < groups.size()) add_unequal_cells(groups, houses, *this);
  add_segments(houses, *this);
}

void Tables::add_cage(const std::vector<int>& members, std::span<const Candidates> combinations) {
  Cage& cage = cages.emplace_back(Cage{{members.begin(), members.end()}, combinations});
  const CellSet in_cage = set_of(members);
  for (int house = 0; house < house_count; ++house) {
    const auto in_house = std::span(house_cells).subspan(house * side, side);
    if (std::ranges::count_if(in_house, [&](int cell) { return in_cage[cell]; }) < 2) continue;
    Cage::Overlap& overlap = cage.overlaps.emplace_back();
    for (const std::uint8_t cell : in_house) {
      if (!in_cage[cell]) overlap.rest_of_house.push_back(cell);
    }
    for (const std::uint8_t cell : cage.cells) {
      if (std::ranges::count(in_house, cell) == 0) overlap.rest_of_cage.push_back(cell);
    }
  }
}

}  // namespace bitdoku::engine::lanes
