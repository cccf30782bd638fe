#include "operations/corpus/dealing.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>

#include "core/random.hpp"

namespace bitdoku::ops {
namespace {

using Class = std::span<const DealtRecord>;

// By stratum, and in each the largest first: the smallest are left to fill what room remains.
std::vector<Class> classes_of(std::vector<DealtRecord>& records) {
  std::ranges::sort(records, {}, [](const DealtRecord& record) {
    return std::pair<std::uint64_t, std::uint64_t>(record.draw, +record.ordinal);
  });
  std::vector<Class> classes;
  for (auto first = records.begin(), end = first; first != records.end(); first = end) {
    while (end != records.end() && end->draw == first->draw) ++end;
    classes.emplace_back(first, end);
  }
  std::ranges::stable_sort(classes, {}, [](const Class& each) {
    return std::pair<std::uint64_t, std::ptrdiff_t>(+each[0].stratum, -std::ssize(each));
  });
  return classes;
}

// One of the parts that can take the whole class, with a chance in proportion to its room. If none
// can, the one with most room.
std::size_t choose_part(const Class& members, const std::vector<std::uint64_t>& room) {
  const auto usable = [&](std::uint64_t left) { return left >= members.size() ? left : 0; };
  std::uint64_t total = 0;
  for (const std::uint64_t left : room) total += usable(left);
  if (total == 0) return std::ranges::max_element(room) - room.begin();
  std::uint64_t draw = Random(members[0].draw).below(total);
  std::size_t part = 0;
  for (; draw >= usable(room[part]); ++part) draw -= usable(room[part]);
  return part;
}

}  // namespace

// By largest remainders.
std::vector<std::uint64_t> apportion(std::uint64_t total, std::span<const double> weights) {
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  std::vector<std::uint64_t> counts;
  std::vector<double> remainders;
  for (const double weight : weights) {
    const double share = static_cast<double>(total) * weight / sum;
    counts.push_back(static_cast<std::uint64_t>(share));
    remainders.push_back(share - static_cast<double>(counts.back()));
  }
  for (auto dealt = std::reduce(counts.begin(), counts.end()); dealt < total; ++dealt) {
    const auto largest = std::ranges::max_element(remainders);
    ++counts[largest - remainders.begin()];
    *largest -= 1;
  }
  return counts;
}

std::vector<std::uint8_t> deal(std::vector<DealtRecord> records,
                               const std::vector<std::uint64_t>& sizes) {
  const std::vector<Class> classes = classes_of(records);
  std::vector<std::uint8_t> parts(records.size());
  // Each stratum is shared out by what the parts still lack, so rounding errors never add up.
  std::vector<double> lacking(sizes.begin(), sizes.end());
  for (auto next = classes.begin(), end = next; next != classes.end();) {
    std::uint64_t in_stratum = 0;
    for (; end != classes.end() && end->front().stratum == next->front().stratum; ++end) {
      in_stratum += end->size();
    }
    std::vector<std::uint64_t> room = apportion(in_stratum, lacking);
    for (; next != end; ++next) {
      const std::size_t part = choose_part(*next, room);
      room[part] -= std::min<std::uint64_t>(room[part], next->size());
      lacking[part] = std::max(0.0, lacking[part] - static_cast<double>(next->size()));
      for (const DealtRecord& record : *next) parts[record.ordinal] = part;
    }
  }
  return parts;
}

}  // namespace bitdoku::ops
