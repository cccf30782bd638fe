// A step in words and as JSON. Every string here is our own plain ASCII, so none needs escaping.
#include <fmt/format.h>

#include "analysis/explanation.hpp"
#include "core/rules.hpp"

namespace bitdoku::engine {
namespace {

using Names = std::vector<std::string>;

constexpr std::array<std::string_view, kTechniqueNames.size()> kTitles = {
    "",           "Naked single", "Hidden single", "Locked candidates",
    "Naked pair", "Hidden pair",  "Naked triple",  "Hidden triple",
    "Naked quad", "Hidden quad",  "X-Wing",        "Swordfish",
    "Y-Wing",     "XYZ-Wing",     "Trial"};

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

// "a, b and c".
std::string listed(const Names& names, std::string_view last_link = " and ") {
  std::string text;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (index > 0) text += index + 1 == names.size() ? last_link : ", ";
    text += names[index];
  }
  return text;
}

// "3 from r1c1 and r1c2; 7 from r1c2".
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

std::string trial_reason(const Step& step) {
  const Candidate assumed = step.removed.front();
  std::string text = fmt::format("if {} is {}, then ", cell_name(assumed.cell), assumed.digit);
  if (step.depth > 1) {
    return text + fmt::format("trials of depth {} end in a contradiction", step.depth - 1);
  }
  for (const Candidate& single : step.chain) {
    text += fmt::format("{}={}, ", cell_name(single.cell), single.digit);
  }
  return text + (step.chain.empty() ? "" : "and ") + step.contradiction;
}

std::string wing_reason(const Pattern& wing) {
  const unsigned shared = wing.lost_digits;
  const bool pivot_has_it = wing.technique == Technique::kXyzWing;
  return fmt::format(
      "{} is {}, so {}one of {} is {}", cell_name(wing.pivot),
      listed(digit_names(pivot_has_it ? wing.digits : wing.digits & ~shared), " or "),
      pivot_has_it ? "it or " : "", listed(cell_names(wing.cells & ~only_cell(wing.pivot))),
      lowest_digit(shared));
}

std::string reason(const Step& step) {
  const Pattern& pattern = step.pattern;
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
    case kTrial: return trial_reason(step);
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

std::string json_step(const Step& step) {
  const Pattern& pattern = step.pattern;
  std::string json = fmt::format(
      R"({{"technique":"{}","cells":{},"digits":[{}],"units":{},"placed":{},"removed":{})",
      name_of(pattern.technique), json_strings(cell_names(pattern.cells)),
      fmt::join(digit_names(pattern.digits), ","), json_strings(unit_names(pattern.units)),
      json_candidates(step.placed), json_candidates(step.removed));
  if (step.depth > 0) json += fmt::format(R"(,"depth":{})", step.depth);
  if (step.depth == 1) json += fmt::format(R"(,"chain":{})", json_candidates(step.chain));
  return json + fmt::format(R"(,"text":"{}"}})", to_words(step));
}

}  // namespace

std::string to_words(const Step& step) {
  std::string text(kTitles[static_cast<std::size_t>(step.pattern.technique)]);
  if (step.depth > 1) text += fmt::format(" of depth {}", step.depth);
  text += fmt::format(": {}.", reason(step));
  if (!step.removed.empty()) text += fmt::format(" Remove {}.", removals(step.removed));
  return text;
}

std::string to_words(const std::vector<Step>& steps) {
  std::string text;
  int number = 0;
  for (const Step& step : steps) text += fmt::format("{:3}. {}\n", ++number, to_words(step));
  return text;
}

std::string to_json(const std::vector<Step>& steps) {
  Names objects;
  for (const Step& step : steps) objects.push_back(json_step(step));
  return fmt::format("[{}]", fmt::join(objects, ","));
}

}  // namespace bitdoku::engine
