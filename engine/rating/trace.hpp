// What follows from one assumption, when each mark that goes off stays off: a dynamic chain.
//
// The length of a chain depends on the order of work, which is therefore the scale's own. A mark
// that comes on turns its rivals off at once; marks that are off wait in a queue, and each in turn
// may leave a choice with one option. A mark keeps the first cause that it is given.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "rating/links.hpp"
#include "rating/step.hpp"

namespace bitdoku::engine {

class Trace {
 public:
  Trace() {}  // NOLINT(modernize-use-equals-default): leaves the large arrays unwritten.

  // Follows singles until they end or contradict each other. `source` must outlive the trace.
  void start(const Pencilmarks& source, Claim assumption, Links links = Links::kAll);

  // Where singles end, an inner step on sheet() may turn more marks off. Add those, then follow.
  const Pencilmarks& sheet() const { return sheet_; }
  void add(Method method, std::span<const Pattern> patterns);
  void add(std::span<const Lead> leads);
  void follow();

  bool is_contradictory() const { return clash_cause_ != kUnknown; }
  std::span<const Mark> marks_on() const { return {on_.data(), on_count_}; }
  std::span<const Mark> marks_off() const { return {off_.data(), off_count_}; }
  std::size_t size() const { return on_count_ + off_count_; }
  bool holds(Claim claim) const {
    const Cause cause = causes_[claim.mark];
    return claim.is_on ? is_on(cause) : cause != kUnknown && !is_on(cause);
  }

  // The nodes behind a mark's state, those of inner chains included. Counting is slow, so there is
  // a quick lower bound; and a count stops at some number above `most`, once it is past that.
  int least_nodes(Mark mark) const {
    const Cause cause = causes_[mark];
    return is_by_rival(cause) ? least_nodes_[cause & kDetail] + 1 : least_nodes_[mark];
  }
  int nodes(Mark mark, int most);
  int contradiction_nodes(int most);

  // These are about the chain to `goal`, or to the contradiction if there is no goal.
  Chain chain(std::optional<Mark> goal);
  void add_forcing_choices(std::optional<Mark> goal, std::vector<std::uint16_t>& choices);

 private:
  // Why a mark is on or off.
  //
  //   bit  15 14 | 13 ............ 0
  //         0  0   0: it is neither yet;  1: it is assumed to be off
  //         0  1   it is off because this rival is on
  //         1  0   it is off by this inner step
  //         1  1   it is on as the last option of this choice;  all ones: it is assumed to be on
  using Cause = std::uint16_t;
  static constexpr Cause kUnknown = 0, kAssumedOff = 1, kAssumedOn = 0xffff;
  static constexpr Cause kByRival = 0x4000, kByStep = 0x8000, kByChoice = 0xc000;
  static constexpr Cause kDetail = 0x3fff;

  static bool is_on(Cause cause) { return cause >= kByChoice; }
  static bool is_by_rival(Cause cause) { return (cause & ~kDetail) == kByRival; }
  static bool is_by_step(Cause cause) { return (cause & ~kDetail) == kByStep; }

  // Few inner steps end up in a chain that is counted, so what one needs is worked out only then.
  struct InnerStep {
    Lead lead;                // of a pattern, only the method
    std::uint16_t where = 0;  // in patterns_, or for chains in sheets_
    int first_premise = -1;
    int premise_count = 0;
  };

  struct Ancestors;

  template <int kFirstSeat>
  void follow_from();
  bool turn_rivals_off(Mark mark, int first_seat);
  void turn_off_by_last_step(Mark mark);
  void clash(Mark mark, Cause second_cause);

  std::span<const Mark> premises(InnerStep& step);
  template <class Visit>
  void for_each_parent(Mark mark, Cause cause, Visit visit);
  int gather(Mark mark, Cause cause, int most, Ancestors& ancestors);
  ErStep explained(const InnerStep& step) const;

  const Pencilmarks* source_;
  Pencilmarks sheet_;  // without the marks that have left the queue
  Links links_;
  Mark clash_mark_;
  Cause clash_cause_;  // the opposite of causes_[clash_mark_]
  std::size_t on_count_, off_count_, next_off_;
  std::array<Cause, kMarkCount> causes_;
  std::array<Mark, kCells + 4> on_;
  std::array<Mark, kMarkCount + 1> off_;
  std::array<std::uint16_t, kMarkCount> least_nodes_;  // but for marks that are off by a rival
  std::array<bool, kMarkCount> is_counted_;            // so that least_nodes_ is exact

  std::vector<InnerStep> steps_;
  std::vector<Pattern> patterns_;
  std::vector<Pencilmarks> sheets_;
  std::vector<Mark> premises_;
};

}  // namespace bitdoku::engine
