// Following an assumption. trace_proof.cpp looks back along what was found.
#include "rating/trace.hpp"

#include <algorithm>

namespace bitdoku::engine {

void Trace::start(const Pencilmarks& source, Claim assumption, Links links) {
  source_ = &source;
  sheet_ = source;
  links_ = links;
  clash_cause_ = kUnknown;
  on_count_ = off_count_ = next_off_ = 0;
  causes_.fill(kUnknown);
  steps_.clear();
  patterns_.clear();
  sheets_.clear();
  premises_.clear();

  const Mark mark = assumption.mark;
  least_nodes_[mark] = 1;
  is_counted_[mark] = true;
  if (assumption.is_on) {
    causes_[mark] = kAssumedOn;
    on_[on_count_++] = mark;
    turn_rivals_off(mark, first_seat(links));
  } else {
    causes_[mark] = kAssumedOff;
    off_[off_count_++] = mark;
  }
  follow();
}

void Trace::clash(Mark mark, Cause second_cause) {
  if (is_contradictory()) return;
  clash_mark_ = mark;
  clash_cause_ = second_cause;
}

inline bool Trace::turn_rivals_off(Mark mark, int first_seat) {
  const Cause by_mark = kByRival | mark;
  std::size_t count = off_count_;
  sheet_.for_each_rival(mark, first_seat, [&](Mark rival) {
    const Cause cause = causes_[rival];
    if (is_on(cause)) [[unlikely]] {
      clash(rival, by_mark);
    }
    // Whether the rival is new cannot be predicted, so this has no branch.
    const bool is_new = cause == kUnknown;
    causes_[rival] = cause | (by_mark & -static_cast<int>(is_new));
    off_[count] = rival;
    count += is_new;
  });
  off_count_ = count;
  sheet_.choose(mark);
  return !is_contradictory();
}

template <int kFirstSeat>
void Trace::follow_from() {
  while (next_off_ < off_count_) {
    const Mark off = off_[next_off_++];
    const auto& seats = kChoices.seats[off];
    unsigned forcing = 0;
    for (int seat = kFirstSeat; seat < 4; ++seat) {
      forcing |= static_cast<unsigned>(count_of(sheet_.strike(seats[seat])) == 1) << seat;
    }
    if (forcing == 0) continue;

    const std::size_t first_new = on_count_;
    for (; forcing != 0; forcing &= forcing - 1) {
      const int choice = seats[lowest_bit(forcing)].choice;
      const Mark last = kChoices.members[choice][lowest_bit(sheet_.options(choice))];
      if (is_on(causes_[last])) continue;
      if (causes_[last] != kUnknown) return clash(last, kByChoice | choice);
      causes_[last] = kByChoice | choice;
      least_nodes_[last] = std::min(least_nodes(off) + 1, kAnyLength);
      is_counted_[last] = false;
      on_[on_count_++] = last;
    }
    for (std::size_t at = first_new; at < on_count_; ++at) {
      if (!turn_rivals_off(on_[at], kFirstSeat)) return;
    }
  }
}

void Trace::follow() { links_ == Links::kOneDigit ? follow_from<1>() : follow_from<0>(); }

void Trace::turn_off_by_last_step(Mark mark) {
  causes_[mark] = kByStep | (steps_.size() - 1);
  least_nodes_[mark] = std::min(steps_.back().lead.nodes + 1, kAnyLength);
  is_counted_[mark] = false;
  off_[off_count_++] = mark;
}

void Trace::add(Method method, std::span<const Pattern> patterns) {
  for (const Pattern& pattern : patterns) {
    steps_.push_back({{.method = method}, static_cast<std::uint16_t>(patterns_.size())});
    patterns_.push_back(pattern);
    for_each_loss(sheet_, pattern, [&](Mark mark) {
      if (causes_[mark] == kUnknown) turn_off_by_last_step(mark);
    });
  }
}

void Trace::add(std::span<const Lead> leads) {
  for (const Lead& lead : leads) {
    steps_.push_back({lead, static_cast<std::uint16_t>(sheets_.size())});
    // A step that places a digit counts only as removing the other marks of its cell.
    const auto [concluded, places] = lead.conclusion;
    sheet_.for_each_option(cell_of(concluded),
                           [&, concluded = concluded, places = places](Mark mark) {
                             if ((mark == concluded) != places && causes_[mark] == kUnknown)
                               turn_off_by_last_step(mark);
                           });
  }
  sheets_.push_back(sheet_);
}

}  // namespace bitdoku::engine
