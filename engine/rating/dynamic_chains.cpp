#include "rating/dynamic_chains.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

#include "core/interruption.hpp"
#include "pipeline/threads.hpp"

namespace bitdoku::engine {

void DynamicChains::begin(const Pencilmarks& sheet, Method method, Wish wish, Leads& found) {
  method_ = method;
  wish_ = wish;
  most_nodes_ = most_nodes(method, wish.worst());
  enough_nodes_ = 0;
  found_ = &found;
  lead_of_ = {};
  if (sheet == sheet_) return;

  sheet_ = sheet;
  std::size_t count = 0;
  for (int cell = 0; cell < kCells; ++cell) {
    sheet.for_each_option(cell, [&](Mark mark) { first_slot_[mark] = 2 * count++; });
  }
  if (slots_.size() < 2 * count) slots_.resize(2 * count);
  for (std::size_t at = 0; at < 2 * count; ++at) slots_[at].done.reset();
}

void DynamicChains::trace(Claim assumption) {
  auto& [done, trace] = slot(assumption);
  if (done == method_) return;
  // Inner dynamic chains take the place of inner static ones; every other method adds to the last.
  const auto nests_static = [](Method method) {
    return method == Method::kNestedChains || method == Method::kNestedForcingChains;
  };
  if (!done || *done > method_ || (nests_static(*done) && !nests_static(method_))) {
    trace.start(sheet_, assumption);
    done = Method::kDynamic;
  }
  deepen(trace, *done, method_);
  done = method_;
}

// Returns false if time has run out.
bool DynamicChains::trace_all(std::span<const Claim> assumptions, const Effort& effort,
                              bool may_refute) {
  const bool is_slow = method_ >= Method::kNestedChains;
  if (is_slow && effort.may_share) {
    const Interruption* const run = Interruption::current();
    // Isolated, so that this thread does not take up another puzzle while it waits.
    const auto share = [&] {
      tbb::parallel_for(std::size_t{0}, assumptions.size(), [&](std::size_t at) {
        const Interruption::Scope scope(run);
        if (!effort.deadline.has_passed() && !Interruption::is_requested()) trace(assumptions[at]);
      });
    };
    with_all_threads([&] { tbb::this_task_arena::isolate(share); });
  }
  for (const Claim assumption : assumptions) {
    if (is_slow) Interruption::throw_if_requested();
    if (is_slow && effort.deadline.has_passed()) return false;
    trace(assumption);
    if (may_refute) read_contradiction(assumption);
  }
  return true;
}

int DynamicChains::most_nodes_for(Claim conclusion) const {
  const int known = lead_of_[conclusion.mark][conclusion.is_on];
  if (known == 0) return most_nodes_;
  const int nodes = (*found_)[known - 1].nodes;
  return nodes <= enough_nodes_ ? 0 : std::min(most_nodes_, nodes - 1);
}

void DynamicChains::offer(const Lead& lead) {
  std::int16_t& known = lead_of_[lead.conclusion.mark][lead.conclusion.is_on];
  if (known == 0) {
    found_->emplace_back();
    known = static_cast<std::int16_t>(found_->size());
  }
  (*found_)[known - 1] = lead;
  if (wish_.is_met()) return;
  wish_.note(lead.rating());
  most_nodes_ = most_nodes(method_, wish_.worst());
}

void DynamicChains::read_contradiction(Claim assumption) {
  Trace& trace = slot(assumption).trace;
  if (!trace.is_contradictory()) return;
  const int most = most_nodes_for(!assumption);
  const int nodes = trace.contradiction_nodes(most);
  if (nodes <= most) offer({!assumption, method_, Argument::kContradiction, 0, nodes});
}

// One of the branches must be true, so whatever holds in all of them is.
void DynamicChains::read_common_claims(std::span<Trace* const> branches, Argument argument,
                                       int basis) {
  const auto try_claim = [&](Claim claim) {
    int nodes = 0;
    for (const Trace* branch : branches) {
      if (!branch->holds(claim)) return;
    }
    for (const Trace* branch : branches) nodes += branch->least_nodes(claim.mark);
    const int most = most_nodes_for(claim);
    for (Trace* branch : branches) {
      if (nodes > most) return;
      nodes -= branch->least_nodes(claim.mark);
      nodes += branch->nodes(claim.mark, most - nodes);
    }
    if (nodes <= most) offer({claim, method_, argument, Mark(basis), nodes});
  };
  const Trace& smallest = **std::ranges::min_element(branches, {}, &Trace::size);
  for (const Mark mark : smallest.marks_on()) try_claim({mark, true});
  for (const Mark mark : smallest.marks_off()) try_claim({mark, false});
}

void DynamicChains::read_every_option() {
  sheet_.for_each_choice(kHasSeveral, [&](int choice) {
    std::array<Trace*, kSide> branches{};
    std::size_t count = 0;
    sheet_.for_each_option(choice,
                           [&](Mark mark) { branches[count++] = &slot({mark, true}).trace; });
    read_common_claims({branches.data(), count}, Argument::kEveryOption, choice);
  });
}

void DynamicChains::find(const Pencilmarks& sheet, Method method, Doubts doubts, Wish wish,
                         const Effort& effort, Leads& found) {
  begin(sheet, method, wish, found);
  enough_nodes_ = most_nodes(method, wish.enough());
  if (!trace_all(doubts, effort, true) || wish_.is_met()) return;

  // In a cell of two marks, either way of one mark is every option of the cell.
  const auto has_many_marks = [&](Mark mark) { return kHasMany(sheet.marks(cell_of(mark))); };
  std::vector<Claim> true_claims;
  for (const Claim doubt : doubts) {
    if (!doubt.is_on || has_many_marks(doubt.mark)) true_claims.push_back(!doubt);
  }
  if (!trace_all(true_claims, effort, false)) return;
  read_every_option();
  for (const Claim doubt : doubts) {
    if (!has_many_marks(doubt.mark)) continue;
    const std::array branches = {&slot(doubt).trace, &slot(!doubt).trace};
    read_common_claims(branches, Argument::kEitherWay, doubt.mark);
  }
}

void DynamicChains::find_all(const Pencilmarks& sheet, Method method, Doubts doubts, Leads& found) {
  begin(sheet, method, Wish::everything(), found);
  for (const Claim doubt : doubts) {
    trace(doubt);
    read_contradiction(doubt);
  }
  read_every_option();
}

}  // namespace bitdoku::engine
