// Tools that the counts share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace bitdoku::engine {

// Room for 38 decimal digits; the number of 9x9 grids has 22.
using BigCount = __uint128_t;

constexpr BigCount factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }

struct Orbits {
  struct Orbit {
    std::size_t first;  // its lowest member
    std::uint64_t size;
  };
  std::vector<Orbit> list;
  std::vector<std::uint32_t> of;  // for each thing, an index into the list
};

// Sorts the things 0 to `things` - 1 into those that some permutations turn into each other.
// `image(thing, generator)` applies one of the permutations.
template <class Image>
Orbits find_orbits(std::size_t things, std::size_t generators, const Image& image) {
  constexpr std::uint32_t kUnseen = UINT32_MAX;
  Orbits orbits{.of = std::vector<std::uint32_t>(things, kUnseen)};
  std::vector<std::size_t> members;
  for (std::size_t first = 0; first < things; ++first) {
    if (orbits.of[first] != kUnseen) continue;
    orbits.of[first] = static_cast<std::uint32_t>(orbits.list.size());
    members.assign(1, first);
    for (std::size_t next = 0; next < members.size(); ++next) {
      for (std::size_t generator = 0; generator < generators; ++generator) {
        const std::size_t other = image(members[next], generator);
        if (orbits.of[other] != kUnseen) continue;
        orbits.of[other] = orbits.of[first];
        members.push_back(other);
      }
    }
    orbits.list.push_back({first, members.size()});
  }
  return orbits;
}

}  // namespace bitdoku::engine
