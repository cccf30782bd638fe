// Static chains: those whose every link holds on the sheet as it stands.
//
// A weak link leads from a mark that is on to a rival, which is then off. A strong link leads from
// a mark that is off to the only other option of a choice, which is then on.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "rating/step.hpp"

namespace bitdoku::engine {

enum class Links : std::uint8_t {
  kAll,
  kOneDigit,  // none within a cell: X-chains
  kCells,     // strong ones only within a cell: Y-chains
};

constexpr Links links_of(Method method) {
  using enum Method;
  if (method == kXCycle || method == kXChain || method == kNishio) return Links::kOneDigit;
  return method == kYCycle ? Links::kCells : Links::kAll;
}

// The seats of a mark (see ChoiceTable) that such links use. Weak ones go up to the last.
constexpr int first_seat(Links links) { return links == Links::kOneDigit ? 1 : 0; }
constexpr int last_strong_seat(Links links) { return links == Links::kCells ? 0 : 3; }

// The shortest chains from one claim, found breadth first. Of two as short, the first is kept.
class ShortestChains {
 public:
  ShortestChains(const Pencilmarks& sheet, Links links, Claim from, int most_nodes);

  std::span<const Claim> reached() const { return {queue_.data(), count_}; }  // nearest first
  int nodes(Claim claim) const { return nodes_[slot(claim)]; }                // 0 if not reached
  Claim parent(Claim claim) const { return {parent_[slot(claim)], !claim.is_on}; }
  int forcing_choice(Mark on) const { return choice_[on]; }

  std::vector<Claim> chain_to(Claim last) const;

 private:
  static int slot(Claim claim) { return 2 * claim.mark + claim.is_on; }

  std::array<std::uint8_t, 2 * kMarkCount> nodes_{};
  std::array<Mark, 2 * kMarkCount> parent_;
  std::array<std::uint16_t, kMarkCount> choice_;
  std::array<Claim, 2 * kMarkCount + 1> queue_;
  std::size_t count_ = 0;
};

// Each claim follows from the one before.
Chain chain_of(std::span<const Claim> claims);

// Follows the chains from 128 assumptions at once, one in each bit of a vector, a strong and a weak
// link at a time. It keeps no parents: the round in which a mark is reached gives the length.
class ChainLanes {
 public:
  using Lanes = std::uint64_t __attribute__((vector_size(16)));
  static constexpr std::size_t kLanes = 128;

  // For each choice, the lanes where one of its options is on.
  using Taken = std::array<Lanes, kChoiceCount>;

  // The lanes in which two rivals have come on. After round r, that closes a chain from the
  // assumption to its opposite, of 4r nodes if one was on before and otherwise of 4r + 2.
  struct Clashes {
    Lanes early{};
    Lanes late{};
  };

  ChainLanes(const Pencilmarks& sheet, Links links);

  // To assume that a mark is off is to assume that its partners in strong links are on.
  void start(std::span<const Claim> assumptions);
  Clashes advance();  // a lane that clashes stops
  bool is_moving() const { return (moving_[0] | moving_[1]) != 0; }

  bool is_linked(Mark mark) const { return node_of_[mark] != kNoNode; }
  Lanes on(Mark mark) const { return on_[node_of_[mark]]; }  // if it is linked
  const Taken& taken() const { return taken_; }

  static Lanes only(std::size_t lane) {
    const std::uint64_t bit = std::uint64_t{1} << lane % 64;
    return lane < 64 ? Lanes{bit, 0} : Lanes{0, bit};
  }

  template <class Visit>
  static void for_each_lane(Lanes lanes, Visit visit) {
    for_each_bit(CellSet{lanes[1]} << 64 | lanes[0], visit);
  }

 private:
  static constexpr std::uint16_t kNoNode = 0;  // is never on or off

  // A mark with a strong link. No other can come on.
  struct Node {
    std::array<std::uint16_t, 4> choices;
    std::array<std::uint16_t, 4> partners;  // by seat
  };

  std::uint16_t node_for(Mark mark);
  Lanes taken_around(const Node& node) const {
    const auto& [a, b, c, d] = node.choices;
    return taken_[a] | taken_[b] | taken_[c] | taken_[d];
  }
  void turn_on(int node, Lanes lanes);

  Links links_;
  int count_ = 1;
  std::array<std::uint16_t, kMarkCount> node_of_{};
  std::array<Node, kMarkCount + 1> nodes_;
  std::array<Lanes, kMarkCount + 1> on_;
  std::array<Lanes, kMarkCount + 1> off_;
  Taken taken_;
  Lanes moving_{};
};

}  // namespace bitdoku::engine
