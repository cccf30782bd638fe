// Dynamic chains, from Method::kDynamic up: a trace from every mark, and what can be read off them.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "rating/chains.hpp"
#include "rating/deadline.hpp"
#include "rating/trace.hpp"

namespace bitdoku::engine {

// nesting.cpp. Takes a trace that has gone as far as `done` allows on to where `method` ends.
void deepen(Trace& trace, Method done, Method method);

// Keeps its traces, so that a harder method can go on from where an easier one found nothing.
class DynamicChains {
 public:
  struct Effort {
    const Deadline& deadline;
    bool may_share = false;  // with idle threads
  };

  // On the puzzle's own sheet. Past the deadline, it returns with any steps or none.
  void find(const Pencilmarks& sheet, Method method, Doubts doubts, Wish wish, const Effort& effort,
            Leads& found);

  // Inside a chain: the shortest step that there is for each claim.
  void find_all(const Pencilmarks& sheet, Method method, Doubts doubts, Leads& found);

 private:
  struct Slot {
    std::optional<Method> done;
    Trace trace;
  };

  void begin(const Pencilmarks& sheet, Method method, Wish wish, Leads& found);
  Slot& slot(Claim claim) { return slots_[first_slot_[claim.mark] + claim.is_on]; }
  void trace(Claim assumption);
  bool trace_all(std::span<const Claim> assumptions, const Effort& effort, bool may_refute);

  int most_nodes_for(Claim conclusion) const;
  void offer(const Lead& lead);
  void read_contradiction(Claim assumption);
  void read_common_claims(std::span<Trace* const> branches, Argument argument, int basis);
  void read_every_option();

  Pencilmarks sheet_{};
  std::array<std::uint16_t, kMarkCount> first_slot_{};
  std::vector<Slot> slots_;

  // Of the search in hand.
  Method method_ = Method::kDynamic;
  Wish wish_ = Wish::everything();
  int most_nodes_ = 0;    // that the wish allows
  int enough_nodes_ = 0;  // a claim with so short a step needs no shorter
  Leads* found_ = nullptr;
  std::array<std::array<std::int16_t, 2>, kMarkCount> lead_of_{};  // one past its place in found_
};

}  // namespace bitdoku::engine
