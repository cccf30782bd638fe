#include "analysis/wording.hpp"

#include <fmt/format.h>

#include "core/rules.hpp"

namespace bitdoku::engine {
namespace {

std::string wing_reason(const Pattern& wing) {
  const unsigned shared = wing.lost_digits;
  const bool pivot_has_it = wing.technique == Technique::kXyzWing;
  return fmt::format(
      "{} is {}, so {}one of {} is {}", cell_name(wing.pivot),
      listed(digit_names(pivot_has_it ? wing.digits : wing.digits & ~shared), " or "),
      pivot_has_it ? "it or " : "", listed(cell_names(wing.cells & ~only_cell(wing.pivot))),
      lowest_digit(shared));
}

}  // namespace

Names cell_names(CellSet cells) {
  Names names;
  for_each_bit(cells, [&](int cell) { names.push_back(cell_name(cell)); });
  return names;
}

Names digit_names(unsigned digits) {
  Names names;
  for_each_bit(digits, [&](int index) { names.push_back(std::to_string(index + 1)); });
  return names;
}

Names unit_names(unsigned units) {
  static const std::vector<Unit> classic = units_of({});
  Names names;
  for_each_bit(units, [&](int unit) { names.push_back(classic[unit].name); });
  return names;
}

std::string listed(const Names& names, std::string_view last_link) {
  std::string text;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (index > 0) text += index + 1 == names.size() ? last_link : ", ";
    text += names[index];
  }
  return text;
}

std::string removals(const std::vector<Candidate>& removed) {
  std::array<CellSet, kSide + 1> losers{};
  for (const Candidate& mark : removed) losers[mark.digit] |= only_cell(mark.cell);
  Names parts;
  for (int digit = 1; digit <= kSide; ++digit) {
    if (losers[digit] == 0) continue;
    parts.push_back(fmt::format("{} from {}", digit, listed(cell_names(losers[digit]))));
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

std::string reason_for(const Pattern& pattern) {
  const std::string cells = listed(cell_names(pattern.cells));
  const std::string digits = listed(digit_names(pattern.digits));
  const std::string units = listed(unit_names(pattern.units));
  switch (pattern.technique) {
    using enum Technique;
    case kNakedSingle: return fmt::format("{} can only be {}", cells, digits);
    case kHiddenSingle: return fmt::format("in {}, {} fits only in {}", units, digits, cells);
    case kNakedPair:
    case kNakedTriple:
    case kNakedQuad: return fmt::format("in {}, {} can hold only {}", units, cells, digits);
    case kHiddenPair:
    case kHiddenTriple:
    case kHiddenQuad: return fmt::format("in {}, {} fit only in {}", units, digits, cells);
    case kLockedCandidates:
    case kXWing:
    case kSwordfish:
      return fmt::format("in {}, {} fits only in {}, which lie in {}", units, digits, cells,
                         listed(unit_names(pattern.crossing_units)));
    case kYWing:
    case kXyzWing: return wing_reason(pattern);
    case kTrial:
    case kNone: break;
  }
  return {};
}

std::string json_strings(const Names& names) {
  return names.empty() ? "[]" : fmt::format(R"(["{}"])", fmt::join(names, R"(",")"));
}

std::string json_candidates(const std::vector<Candidate>& candidates) {
  Names objects;
  for (const auto [cell, digit] : candidates) {
    objects.push_back(fmt::format(R"({{"cell":"{}","digit":{}}})", cell_name(cell), digit));
  }
  return fmt::format("[{}]", fmt::join(objects, ","));
}

}  // namespace bitdoku::engine
