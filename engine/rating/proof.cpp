// The chains behind a Lead, traced again now that they are wanted.
#include <algorithm>

#include "rating/dynamic_chains.hpp"

namespace bitdoku::engine {
namespace {

bool is_static(const Lead& lead) {
  return lead.method < Method::kNishio || lead.method == Method::kForcingChains;
}

// Calls visit(chains, end) for each branch. Static chains are found from the opposite of the
// conclusion, and are to be read backwards from their end.
template <class Visit>
void for_each_static_branch(const Pencilmarks& sheet, const Lead& lead, Visit visit) {
  const ShortestChains chains(sheet, links_of(lead.method), !lead.conclusion, lead.nodes);
  if (lead.argument == Argument::kContradiction) return visit(chains, lead.conclusion);
  sheet.for_each_option(lead.basis, [&](Mark option) { visit(chains, Claim{option, false}); });
}

// Calls visit(trace, goal) for each branch.
template <class Visit>
void for_each_dynamic_branch(const Pencilmarks& sheet, const Lead& lead, Visit visit) {
  Trace trace;
  const auto branch = [&](Claim assumption, std::optional<Mark> goal) {
    trace.start(sheet, assumption, links_of(lead.method));
    deepen(trace, Method::kDynamic, lead.method);
    visit(trace, goal);
  };
  const Mark goal = lead.conclusion.mark;
  switch (lead.argument) {
    case Argument::kContradiction: return branch(!lead.conclusion, std::nullopt);
    case Argument::kEitherWay:
      branch({lead.basis, true}, goal);
      return branch({lead.basis, false}, goal);
    case Argument::kEveryOption:
      return sheet.for_each_option(lead.basis, [&](Mark option) { branch({option, true}, goal); });
  }
}

}  // namespace

std::vector<Chain> chains_behind(const Pencilmarks& sheet, const Lead& lead) {
  std::vector<Chain> chains;
  if (is_static(lead)) {
    for_each_static_branch(sheet, lead, [&](const ShortestChains& shortest, Claim end) {
      std::vector<Claim> claims = shortest.chain_to(end);
      std::ranges::reverse(claims);
      for (Claim& claim : claims) claim = !claim;
      chains.push_back(chain_of(claims));
    });
  } else {
    for_each_dynamic_branch(sheet, lead, [&](Trace& trace, std::optional<Mark> goal) {
      chains.push_back(trace.chain(goal));
    });
  }
  return chains;
}

std::vector<std::uint16_t> choices_behind(const Pencilmarks& sheet, const Lead& lead) {
  std::vector<std::uint16_t> choices;
  choices.reserve(lead.nodes);
  if (lead.argument == Argument::kEveryOption) choices.push_back(lead.basis);
  if (is_static(lead)) {
    for_each_static_branch(sheet, lead, [&](const ShortestChains& shortest, Claim claim) {
      for (; shortest.nodes(claim) > 1; claim = shortest.parent(claim)) {
        if (claim.is_on) choices.push_back(shortest.forcing_choice(claim.mark));
      }
    });
  } else {
    for_each_dynamic_branch(sheet, lead, [&](Trace& trace, std::optional<Mark> goal) {
      trace.add_forcing_choices(goal, choices);
    });
  }
  return choices;
}

}  // namespace bitdoku::engine
