#include "rating/step_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/wording.hpp"

namespace bitdoku::engine {
namespace {

// "r1c2=5" or "r1c2<>5".
std::string claim_text(Claim claim) {
  const auto [cell, digit] = candidate_of(claim.mark);
  return fmt::format("{}{}{}", cell_name(cell), claim.is_on ? "=" : "<>", digit);
}

std::vector<Candidate> candidates_of(const std::vector<Mark>& marks) {
  std::vector<Candidate> candidates(marks.size());
  std::ranges::transform(marks, candidates.begin(), candidate_of);
  return candidates;
}

bool is_single_chain(Method method) {
  return method >= Method::kXCycle && method <= Method::kChain;
}
bool has_branches(const ErStep& step) {
  return !step.chains.empty() && !is_single_chain(step.method);
}

// Eureka notation: "=" is a strong link, and "-" a weak one.
std::string eureka(std::span<const Inference> nodes) {
  std::string text;
  for (const Inference& node : nodes) {
    if (!text.empty()) text += node.claim.is_on ? '=' : '-';
    const auto [cell, digit] = candidate_of(node.claim.mark);
    text += fmt::format("({}){}", digit, cell_name(cell));
  }
  return text;
}

std::string pattern_reason(Pattern pattern, Technique worded_like) {
  pattern.technique = worded_like;
  return reason_for(pattern);
}

std::string direct_reason(const ErStep& step, Technique worded_like) {
  const auto [cell, digit] = candidate_of(*step.placed);
  return fmt::format("{}; so in {}, {} is left only in {}",
                     pattern_reason(step.pattern, worded_like),
                     listed(unit_names(step.helper.units)), digit, cell_name(cell));
}

// What a unique loop or a BUG of type 3 or 4 adds.
std::string helper_reason(const ErStep& step) {
  const Pattern& helper = step.helper;
  if (helper.units == 0) return {};
  const std::string unit = listed(unit_names(helper.units));
  const std::string digits = listed(digit_names(helper.digits));
  if (step.type == 4) return fmt::format("; and in {}, {} fits only in two of them", unit, digits);
  return fmt::format("; with {}, that makes a {} subset of {} in {}",
                     listed(cell_names(helper.cells)),
                     helper.technique == Technique::kNakedPair ? "naked" : "hidden", digits, unit);
}

std::string branches_reason(const ErStep& step) {
  const Lead& lead = step.lead;
  const std::string conclusion = claim_text(lead.conclusion);
  switch (lead.argument) {
    case Argument::kContradiction: return claim_text(!lead.conclusion) + " ends in a contradiction";
    case Argument::kEitherWay:
      return fmt::format("both {} and {} lead to {}", claim_text({lead.basis, true}),
                         claim_text({lead.basis, false}), conclusion);
    case Argument::kEveryOption: break;
  }
  if (is_cell_choice(lead.basis)) {
    return fmt::format("every candidate of {} leads to {}", cell_name(lead.basis), conclusion);
  }
  return fmt::format("every place for {} in {} leads to {}",
                     index_of(kChoices.members[lead.basis][0]) + 1,
                     listed(unit_names(1U << unit_of_choice(lead.basis))), conclusion);
}

std::string reason(const ErStep& step) {
  const Pattern& pattern = step.pattern;
  const std::string cells = listed(cell_names(pattern.cells));
  switch (step.method) {
    using enum Method;
    case kFullHouse:
    case kHiddenSingle: return pattern_reason(pattern, Technique::kHiddenSingle);
    case kNakedSingle: return pattern_reason(pattern, Technique::kNakedSingle);
    case kDirectPointing:
    case kDirectClaiming: return direct_reason(step, Technique::kLockedCandidates);
    case kDirectHiddenPair:
    case kDirectHiddenTriple: return direct_reason(step, Technique::kHiddenPair);
    case kPointing:
    case kClaiming:
    case kXWing:
    case kSwordfish:
    case kJellyfish: return pattern_reason(pattern, Technique::kLockedCandidates);
    case kNakedPair:
    case kNakedTriple:
    case kNakedQuad: return pattern_reason(pattern, Technique::kNakedPair);
    case kHiddenPair:
    case kHiddenTriple:
    case kHiddenQuad: return pattern_reason(pattern, Technique::kHiddenPair);
    case kXyWing: return pattern_reason(pattern, Technique::kYWing);
    case kXyzWing: return pattern_reason(pattern, Technique::kXyzWing);
    case kUniqueLoop:
      return fmt::format("{} cannot all be {}, which could then trade places{}", cells,
                         listed(digit_names(pattern.digits), " or "), helper_reason(step));
    case kBug:
      return fmt::format("without {} in {}, every candidate would be one of a pair{}",
                         listed(digit_names(pattern.digits), " or "), cells, helper_reason(step));
    case kAlignedPair:
    case kAlignedTriple:
      return fmt::format("{} must leave a candidate for each of {}", cells,
                         listed(cell_names(step.helper.cells)));
    case kXCycle:
    case kYCycle:
    case kCycle: return eureka(step.chains.front()) + " is a loop";
    case kXChain:
    case kChain: {
      // Its two ends are the mark that it removes.
      const std::span nodes(step.chains.front());
      return eureka(nodes.subspan(1, nodes.size() - 2)) + " has a true end";
    }
    default: return branches_reason(step);
  }
}

void add_branches(const ErStep& step, int indent, std::string& text);

// " -> c (with a, b)", or with "; parent" in front if that is not the node before.
std::string link_to(const Chain& chain, int at) {
  const Inference& node = chain[at];
  Names parents;
  for (const int parent : node.from) parents.push_back(claim_text(chain[parent].claim));
  if (parents.empty()) return "; " + claim_text(node.claim);
  std::string text = node.from.back() == at - 1 ? "" : "; " + parents.back();
  text += " -> " + claim_text(node.claim);
  parents.pop_back();
  return parents.empty() ? text : fmt::format("{} (with {})", text, fmt::join(parents, ", "));
}

// The inner steps that it cites as [1], [2], ... stand under it.
void add_branch(const Chain& chain, int indent, std::string& text) {
  constexpr std::size_t kFullLine = 70;
  Names cited;
  std::string line = std::string(indent, ' ') + claim_text(chain.front().claim);
  for (int at = 1; at < std::ssize(chain); ++at) {
    std::string link = link_to(chain, at);
    if (link.starts_with(';') && line.size() > kFullLine) {
      text += line + ";\n";
      line.assign(indent + 1, ' ');
      link.erase(0, 1);
    }
    line += link;
    for (const ErStep& inner : chain[at].inner) {
      std::string told = fmt::format("{}: {}.\n", facts_of(inner.method).title, reason(inner));
      add_branches(inner, indent + 6, told);
      const auto place = std::ranges::find(cited, told) - cited.begin();
      if (place == std::ssize(cited)) cited.push_back(std::move(told));
      line += fmt::format(" [{}]", place + 1);
    }
  }
  text += line + '\n';
  for (std::size_t at = 0; at < cited.size(); ++at) {
    text += fmt::format("{:{}}[{}] {}", "", indent + 2, at + 1, cited[at]);
  }
}

void add_branches(const ErStep& step, int indent, std::string& text) {
  if (!has_branches(step)) return;
  for (const Chain& chain : step.chains) add_branch(chain, indent, text);
}

std::string json_step(const ErStep& step);

std::string json_chain(const Chain& chain) {
  Names nodes;
  for (const Inference& node : chain) {
    const auto [cell, digit] = candidate_of(node.claim.mark);
    nodes.push_back(fmt::format(R"({{"cell":"{}","digit":{},"on":{},"from":[{}]{}}})",
                                cell_name(cell), digit, node.claim.is_on, fmt::join(node.from, ","),
                                node.inner.empty() ? "" : R"(,"by":)" + json_step(node.inner[0])));
  }
  return fmt::format("[{}]", fmt::join(nodes, ","));
}

std::string json_step(const ErStep& step) {
  const Pattern pattern = step.chains.empty() ? step.pattern : Pattern{};
  std::vector<Candidate> placed;
  if (step.placed) placed.push_back(candidate_of(*step.placed));
  std::string json = fmt::format(
      R"({{"technique":"{}","rating":{},"cells":{},"digits":[{}],"units":{},"placed":{},)"
      R"("removed":{})",
      facts_of(step.method).name, rating_text(step.rating), json_strings(cell_names(pattern.cells)),
      fmt::join(digit_names(pattern.digits), ","), json_strings(unit_names(pattern.units)),
      json_candidates(placed), json_candidates(candidates_of(step.removed)));
  if (step.type != 0) json += fmt::format(R"(,"type":{})", step.type);
  if (!step.chains.empty()) {
    Names chains;
    for (const Chain& chain : step.chains) chains.push_back(json_chain(chain));
    json += fmt::format(R"(,"nodes":{},"chains":[{}])", step.lead.nodes, fmt::join(chains, ","));
  }
  return json + fmt::format(R"(,"text":"{}"}})", to_words(step));
}

}  // namespace

std::string to_words(const ErStep& step) {
  std::string text(facts_of(step.method).title);
  if (step.type != 0) text += fmt::format(" of type {}", step.type);
  text += fmt::format(" ({}): {}.", rating_text(step.rating), reason(step));
  if (!step.removed.empty()) {
    text += fmt::format(" Remove {}.", removals(candidates_of(step.removed)));
  } else if (step.placed && !step.chains.empty()) {
    const auto [cell, digit] = candidate_of(*step.placed);
    text += fmt::format(" Place {} in {}.", digit, cell_name(cell));
  }
  return text;
}

std::string to_words(const ErSteps& steps) {
  std::string text;
  int number = 0;
  for (const ErStep& step : steps) {
    text += fmt::format("{:3}. {}\n", ++number, to_words(step));
    add_branches(step, 7, text);
  }
  return text;
}

std::string to_json(const ErSteps& steps) {
  Names objects;
  for (const ErStep& step : steps) objects.push_back(json_step(step));
  return fmt::format("[{}]", fmt::join(objects, ","));
}

}  // namespace bitdoku::engine
