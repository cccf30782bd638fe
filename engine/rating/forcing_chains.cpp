// Cell and region forcing chains: every option of a choice leads to the same claim.
//
// A static chain can be read backwards. So a lane assumes the opposite of a claim, and where that
// turns off every option of a choice, the rounds in which it did so add up to the step's length.
#include <algorithm>

#include "rating/chains.hpp"

namespace bitdoku::engine {
namespace {

using Lanes = ChainLanes::Lanes;
using Rounds = std::vector<ChainLanes::Taken>;

// The lanes where the mark or a rival is on.
Lanes taken_around(const ChainLanes::Taken& taken, Mark mark) {
  const auto& seats = kChoices.seats[mark];
  return taken[seats[0].choice] | taken[seats[1].choice] | taken[seats[2].choice] |
         taken[seats[3].choice];
}

// Of the chain from the lane's assumption to the mark, which is off.
int nodes_to(const Rounds& rounds, Claim assumption, int lane, Mark mark) {
  if (mark == assumption.mark) return 1;
  int round = 0;
  while ((taken_around(rounds[round], mark)[lane / 64] >> lane % 64 & 1) == 0) ++round;
  return 2 * round + (assumption.is_on ? 2 : 3);
}

// The scale starts from a unit only if the first of the digit's cells there has three marks or
// more.
std::vector<std::uint16_t> choices_to_start_from(const Pencilmarks& sheet) {
  std::vector<std::uint16_t> choices;
  choices.reserve(kChoiceCount);
  sheet.for_each_choice(kHasMany, [&](int choice) {
    const Mark first = kChoices.members[choice][lowest_bit(sheet.options(choice))];
    if (kHasMany(sheet.marks(cell_of(first)))) choices.push_back(choice);
  });
  return choices;
}

}  // namespace

void find_forcing_chains(const Pencilmarks& sheet, Doubts doubts, Wish wish, Leads& found) {
  constexpr Method kMethod = Method::kForcingChains;
  constexpr int kOtherBranches = 3;  // nodes, at the least
  ChainLanes lanes(sheet, Links::kAll);
  const std::vector<std::uint16_t> choices = choices_to_start_from(sheet);
  std::vector<Claim> assumptions;
  std::ranges::copy_if(doubts, std::back_inserter(assumptions),
                       [&](Claim doubt) { return doubt.is_on || lanes.is_linked(doubt.mark); });
  thread_local Rounds rounds;

  for (std::size_t first = 0; first < assumptions.size(); first += ChainLanes::kLanes) {
    const auto some = Doubts(assumptions)
                          .subspan(first, std::min(ChainLanes::kLanes, assumptions.size() - first));
    const int longest = most_nodes(kMethod, wish.worst());
    lanes.start(some);
    rounds.assign(1, lanes.taken());
    while (lanes.is_moving() && 2 * std::ssize(rounds) + 2 + kOtherBranches <= longest) {
      lanes.advance();
      rounds.push_back(lanes.taken());
    }

    // Where a lane has an option of a choice on, the choice is taken; otherwise all can be off.
    std::array<Lead, ChainLanes::kLanes> shortest{};
    for (const int choice : choices) {
      Lanes emptied = ~lanes.taken()[choice];
      sheet.for_each_option(choice,
                            [&](Mark option) { emptied &= taken_around(lanes.taken(), option); });
      ChainLanes::for_each_lane(emptied, [&](int lane) {
        int nodes = 0;
        sheet.for_each_option(
            choice, [&](Mark option) { nodes += nodes_to(rounds, some[lane], lane, option); });
        if (shortest[lane].nodes != 0 && shortest[lane].nodes <= nodes) return;
        shortest[lane] = {!some[lane], kMethod, Argument::kEveryOption, Mark(choice), nodes};
      });
    }
    for (const Lead& lead : shortest) {
      if (lead.nodes == 0) continue;
      wish.note(lead.rating());
      if (lead.rating() <= wish.worst()) found.push_back(lead);
    }
  }
}

}  // namespace bitdoku::engine
