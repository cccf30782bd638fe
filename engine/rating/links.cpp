#include "rating/links.hpp"

#include <algorithm>

namespace bitdoku::engine {

ShortestChains::ShortestChains(const Pencilmarks& sheet, Links links, Claim from, int most_nodes) {
  most_nodes = std::min(most_nodes, 255);
  nodes_[slot(from)] = 1;
  queue_[count_++] = from;
  std::size_t count = count_;
  for (std::size_t next = 0; next < count && nodes(queue_[next]) < most_nodes; ++next) {
    const Claim here = queue_[next];
    const std::uint8_t further = nodes(here) + 1;
    const auto reach = [&](Claim claim) {
      const int at = slot(claim);
      const bool is_new = nodes_[at] == 0;
      nodes_[at] = is_new ? further : nodes_[at];
      if (is_new) parent_[at] = here.mark;
      queue_[count] = claim;
      count += is_new;
      return is_new;
    };
    if (here.is_on) {
      sheet.for_each_rival(here.mark, first_seat(links), [&](Mark off) { reach({off, false}); });
      continue;
    }
    for (int seat = first_seat(links); seat <= last_strong_seat(links); ++seat) {
      const auto [choice, bit] = kChoices.seats[here.mark][seat];
      const unsigned others = sheet.options(choice) & ~bit;
      if (without_lowest(others) != 0 || others == 0) continue;
      const Mark on = kChoices.members[choice][lowest_bit(others)];
      if (reach({on, true})) choice_[on] = choice;
    }
  }
  count_ = count;
}

std::vector<Claim> ShortestChains::chain_to(Claim last) const {
  std::vector<Claim> chain(nodes(last), last);
  for (std::size_t at = chain.size(); at > 1; --at) chain[at - 2] = parent(chain[at - 1]);
  return chain;
}

Chain chain_of(std::span<const Claim> claims) {
  Chain chain;
  for (const Claim claim : claims) {
    const int before = static_cast<int>(chain.size()) - 1;
    chain.push_back({claim, before < 0 ? std::vector<int>{} : std::vector{before}});
  }
  return chain;
}

ChainLanes::ChainLanes(const Pencilmarks& sheet, Links links) : links_(links) {
  constexpr std::array kFirstChoices = {0, choice_in(kFirstBox, 0), choice_in(kFirstRow, 0),
                                        choice_in(kFirstColumn, 0)};
  for (int seat = first_seat(links); seat <= last_strong_seat(links); ++seat) {
    for_each_bit(sheet.where(kFirstChoices[seat], kHasTwo), [&](int offset) {
      const int choice = kFirstChoices[seat] + offset;
      const unsigned options = sheet.options(choice);
      const std::uint16_t one = node_for(kChoices.members[choice][lowest_bit(options)]);
      const std::uint16_t other =
          node_for(kChoices.members[choice][lowest_bit(options & (options - 1))]);
      nodes_[one].partners[seat] = other;
      nodes_[other].partners[seat] = one;
    });
  }
}

std::uint16_t ChainLanes::node_for(Mark mark) {
  // Written without a branch, which would be mispredicted half the time.
  const auto& seats = kChoices.seats[mark];
  nodes_[count_] = {
      {seats[first_seat(links_)].choice, seats[1].choice, seats[2].choice, seats[3].choice}, {}};
  const bool is_new = node_of_[mark] == kNoNode;
  node_of_[mark] |= count_ & -static_cast<int>(is_new);
  count_ += is_new;
  return node_of_[mark];
}

void ChainLanes::turn_on(int node, Lanes lanes) {
  on_[node] |= lanes;
  for (const int choice : nodes_[node].choices) taken_[choice] |= lanes;
}

void ChainLanes::start(std::span<const Claim> assumptions) {
  taken_.fill(Lanes{});
  std::fill_n(on_.begin(), count_, Lanes{});
  off_[kNoNode] = moving_ = Lanes{};
  for (std::size_t lane = 0; lane < assumptions.size(); ++lane) {
    const auto [mark, is_on] = assumptions[lane];
    const Lanes bit = only(lane);
    moving_ |= bit;
    if (is_on) {
      on_[node_of_[mark]] |= bit;
      for (int seat = first_seat(links_); seat < 4; ++seat) {
        taken_[kChoices.seats[mark][seat].choice] |= bit;
      }
    } else if (is_linked(mark)) {
      for (const int partner : nodes_[node_of_[mark]].partners) {
        if (partner != kNoNode) turn_on(partner, bit);
      }
    }
  }
  on_[kNoNode] = Lanes{};
}

ChainLanes::Clashes ChainLanes::advance() {
  for (int node = 1; node < count_; ++node) off_[node] = taken_around(nodes_[node]) & ~on_[node];
  Clashes clashes;
  Lanes moved{};
  const Lanes moving = moving_;
  for (int node = 1; node < count_; ++node) {
    const auto& [a, b, c, d] = nodes_[node].partners;
    const Lanes fresh = (off_[a] | off_[b] | off_[c] | off_[d]) & ~on_[node] & moving;
    clashes.early |= fresh & off_[node];
    clashes.late |= fresh & taken_around(nodes_[node]);
    moved |= fresh;
    turn_on(node, fresh);
  }
  moving_ = moved & ~clashes.late;
  clashes.late &= ~clashes.early;
  return clashes;
}

}  // namespace bitdoku::engine
