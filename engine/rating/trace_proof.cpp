// Looking back along a trace: which nodes a conclusion needs, and how many.
#include <algorithm>
#include <bitset>
#include <functional>

#include "rating/chains.hpp"
#include "rating/techniques.hpp"
#include "rating/trace.hpp"

namespace bitdoku::engine {
namespace {

bool is_pattern(const Lead& lead) { return lead.method < Method::kXCycle; }

// The marks of `source` that had to go before the pattern could be seen.
void add_premises(const Pencilmarks& source, Method method, const Pattern& pattern,
                  std::vector<Mark>& premises) {
  Pattern gone = {.losers = cells_of_units(pattern.units), .lost_digits = pattern.digits};
  if (method == Method::kNakedPair) {
    gone = {.losers = pattern.cells, .lost_digits = ~pattern.digits};
  } else {
    gone.losers &=
        method == Method::kHiddenPair ? ~pattern.cells : ~cells_of_units(pattern.crossing_units);
  }
  for_each_loss(source, gone, [&](Mark mark) { premises.push_back(mark); });
}

}  // namespace

struct Trace::Ancestors {
  std::array<Mark, kMarkCount + 1> marks;
  int count = 0;
  std::bitset<4 * kMarkCount> steps;  // an inner step counts once, however many nodes use it
};

std::span<const Mark> Trace::premises(InnerStep& step) {
  if (step.first_premise < 0) {
    step.first_premise = static_cast<int>(premises_.size());
    if (is_pattern(step.lead)) {
      add_premises(*source_, step.lead.method, patterns_[step.where], premises_);
    } else {
      const Pencilmarks& then = sheets_[step.where];
      for (const int choice : choices_behind(then, step.lead)) {
        for_each_bit(source_->options(choice) & ~then.options(choice),
                     [&](int place) { premises_.push_back(kChoices.members[choice][place]); });
      }
    }
    step.premise_count = static_cast<int>(premises_.size()) - step.first_premise;
  }
  return std::span(premises_).subspan(step.first_premise, step.premise_count);
}

template <class Visit>
void Trace::for_each_parent(Mark mark, Cause cause, Visit visit) {
  if (is_by_rival(cause)) {
    visit(cause & kDetail);
  } else if (is_by_step(cause)) {
    for (const Mark premise : premises(steps_[cause & kDetail])) visit(premise);
  } else if (is_on(cause) && cause != kAssumedOn) {
    source_->for_each_option(cause & kDetail, [&](Mark option) {
      if (option != mark) visit(option);
    });
  }
}

// Lists the mark and its ancestors, and returns their nodes.
int Trace::gather(Mark mark, Cause cause, int most, Ancestors& ancestors) {
  std::array<bool, kMarkCount> is_listed{};
  int count = 0, inner_nodes = 0;
  ancestors.marks[count++] = mark;
  for (int next = 0; next < count; ++next) {
    if (next > 0) mark = ancestors.marks[next], cause = causes_[mark];
    if (is_by_step(cause) && !ancestors.steps[cause & kDetail]) {
      ancestors.steps[cause & kDetail] = true;
      inner_nodes += steps_[cause & kDetail].lead.nodes;
    }
    if (count + inner_nodes > most) break;
    for_each_parent(mark, cause, [&](Mark parent) {
      ancestors.marks[count] = parent;
      count += !is_listed[parent];
      is_listed[parent] = true;
    });
  }
  ancestors.count = count;
  return std::min(count + inner_nodes, kAnyLength);
}

int Trace::nodes(Mark mark, int most) {
  if (is_by_rival(causes_[mark])) return nodes(causes_[mark] & kDetail, most - 1) + 1;
  if (is_counted_[mark] || least_nodes_[mark] > most) return least_nodes_[mark];
  Ancestors ancestors;
  least_nodes_[mark] = gather(mark, causes_[mark], most, ancestors);
  is_counted_[mark] = least_nodes_[mark] <= most;
  return least_nodes_[mark];
}

int Trace::contradiction_nodes(int most) {
  Ancestors ancestors;
  const int one_side = gather(clash_mark_, clash_cause_, most, ancestors);
  if (one_side > most) return one_side;
  const int other = gather(clash_mark_, causes_[clash_mark_], most - one_side, ancestors);
  return std::min(one_side + other, kAnyLength);
}

void Trace::add_forcing_choices(std::optional<Mark> goal, std::vector<std::uint16_t>& choices) {
  const auto add_general = [&](Mark mark, Cause last_cause) {
    Ancestors ancestors;
    gather(mark, last_cause, kAnyLength, ancestors);
    for (int at = 0; at < ancestors.count; ++at) {
      const Cause cause = at == 0 ? last_cause : causes_[ancestors.marks[at]];
      if (is_on(cause) && cause != kAssumedOn) choices.push_back(cause & kDetail);
    }
  };
  const Mark last = goal ? *goal : clash_mark_;
  add_general(last, causes_[last]);
  if (!goal) add_general(last, clash_cause_);
}

ErStep Trace::explained(const InnerStep& inner) const {
  if (is_pattern(inner.lead)) {
    const Pattern& pattern = patterns_[inner.where];
    const bool is_claiming = inner.lead.method == Method::kPointing && !is_pointing(pattern);
    return step_of(is_claiming ? Method::kClaiming : inner.lead.method, pattern);
  }
  ErStep step = step_of(inner.lead);
  step.chains = chains_behind(sheets_[inner.where], inner.lead);
  return step;
}

Chain Trace::chain(std::optional<Mark> goal) {
  Chain chain;
  std::vector<int> position(kMarkCount, -1);
  const std::function<int(Mark, Cause)> write = [&](Mark mark, Cause cause) {
    const bool is_first_cause = cause == causes_[mark];
    if (is_first_cause && position[mark] >= 0) return position[mark];
    std::vector<Mark> parents;
    for_each_parent(mark, cause, [&](Mark parent) { parents.push_back(parent); });
    Inference inference{.claim = {mark, is_on(cause)}};
    for (const Mark parent : parents) inference.from.push_back(write(parent, causes_[parent]));
    auto& from = inference.from;
    std::ranges::sort(from);
    from.erase(std::unique(from.begin(), from.end()), from.end());
    if (is_by_step(cause)) {
      ErStep& inner = inference.inner.emplace_back(explained(steps_[cause & kDetail]));
      if (!inner.placed) inner.removed = {mark};
    }
    chain.push_back(std::move(inference));
    if (is_first_cause) position[mark] = static_cast<int>(chain.size()) - 1;
    return static_cast<int>(chain.size()) - 1;
  };
  const Mark last = goal ? *goal : clash_mark_;
  write(last, causes_[last]);
  if (!goal) write(last, clash_cause_);
  return chain;
}

}  // namespace bitdoku::engine
