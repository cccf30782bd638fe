// A step in words and as JSON. Every string here is our own plain ASCII, so none needs escaping.
#include <fmt/format.h>

#include "analysis/explanation.hpp"
#include "analysis/wording.hpp"

namespace bitdoku::engine {
namespace {

constexpr std::array<std::string_view, kTechniqueNames.size()> kTitles = {
    "",           "Naked single", "Hidden single", "Locked candidates",
    "Naked pair", "Hidden pair",  "Naked triple",  "Hidden triple",
    "Naked quad", "Hidden quad",  "X-Wing",        "Swordfish",
    "Y-Wing",     "XYZ-Wing",     "Trial"};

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
  text += fmt::format(": {}.", step.depth > 0 ? trial_reason(step) : reason_for(step.pattern));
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
