#include "formats/json/record_shape.hpp"

#include <algorithm>

#include "cells/lines.hpp"
#include "formats/json/scanner.hpp"
#include "formats/json/values.hpp"

namespace bitdoku::io::json {
namespace {

// The other sites within the value `depth` steps along the way to `lead`.
std::vector<const Site*> neighbours(const Site& lead, const Sites& sites, std::size_t depth) {
  std::vector<const Site*> found;
  for (const Site& site : sites) {
    if (site.depth() > depth && site.values[depth].data() == lead.values[depth].data() &&
        site.values[depth + 1].data() != lead.values[depth + 1].data()) {
      found.push_back(&site);
    }
  }
  return found;
}

// Whether the site is another record's puzzle, rather than a part of the record around `lead`.
bool is_rival(const Site& site, const Site& lead) {
  if (site.is_named) return site.is_sound || site.depth() == lead.depth();
  if (site.is_full && !lead.is_full) return false;
  return site.depth() == lead.depth() || (site.is_sound && !lead.is_named);
}

std::string without_digits(std::string key) {
  std::erase_if(key, is_digit);
  return key;
}

// "17", or "a1" beside "a2".
bool is_id(const std::string& key, std::string_view object) {
  const std::string stem = without_digits(key);
  if (stem == key) return false;
  Members members(object);
  for (Member member; !stem.empty() && members.next(member);) {
    const std::string other = unquote(member.key);
    if (other != key && other != stem && without_digits(other) == stem) return true;
  }
  return stem.empty();
}

// Whether the array is a row of a table, like [id, puzzle] or [puzzle, solution].
bool is_row(const Site& lead, const std::vector<const Site*>& others, std::size_t depth) {
  if (lead.is_named || lead.is_full) return false;
  if (!others.empty()) {
    return std::all_of(others.begin(), others.end(),
                       [](const Site* site) { return site->is_full; });
  }
  Member member;
  Members members(lead.values[depth]);
  return depth + 1 == lead.depth() && members.next(member) && members.next(member);
}

}  // namespace

const Site* leading_site(const Sites& sites) {
  const auto first = [&](auto test) { return first_of(sites, test); };
  if (const Site* site = first([](const Site& s) { return s.is_sound && s.is_named; })) return site;
  if (const Site* site = first([](const Site& s) { return s.is_sound && !s.is_full; })) return site;
  if (first([](const Site& s) { return s.is_named; }) != nullptr) return nullptr;
  return first([](const Site& s) { return s.is_sound; });
}

std::size_t record_depth(const Site& lead, const Sites& sites, bool value_repeats) {
  const std::size_t deepest = lead.depth() - (lead.is_named ? 1 : 0);
  for (std::size_t depth = deepest; depth > 0; --depth) {
    const std::string_view container = lead.values[depth - 1];
    const Step& step = lead.path[depth - 1];
    const std::vector<const Site*> others = neighbours(lead, sites, depth - 1);
    std::vector<std::size_t> depths;  // of this record, by the path that it shares with each rival
    bool has_rivals = false;
    for (const Site* site : others) {
      has_rivals |= is_rival(*site, lead);
      if (site->is_sound && site->is_named == lead.is_named && is_rival(*site, lead)) {
        depths.push_back(lead.depth() - common_ending(lead.path, site->path));
      }
    }
    const bool is_repeated = value_repeats || std::any_of(&lead.path[0], &step, [](const Step& s) {
                               return s.is_index();
                             });
    const bool is_one_record = step.is_index() ? is_repeated && is_row(lead, others, depth - 1)
                                               : !is_id(step.key, container);
    // Under words, in an object that repeats, grids side by side are one record's fields.
    const bool are_fields = !step.is_index() && is_repeated && depth == lead.depth() &&
                            std::all_of(others.begin(), others.end(),
                                        [&](const Site* site) { return site->depth() == depth; });
    if ((are_fields || !has_rivals) && is_one_record && scan_value(container).is_whole()) continue;
    if (depths.empty()) return depth;
    // An array's elements are mostly alike; an object's members may be groups of any size.
    const auto [shallow, deep] = std::minmax_element(depths.begin(), depths.end());
    return std::clamp(step.is_index() ? *shallow : *deep, depth, deepest);
  }
  return 0;
}

std::size_t common_ending(const Path& first, const Path& second) {
  return std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend()).first -
         first.rbegin();
}

}  // namespace bitdoku::io::json
