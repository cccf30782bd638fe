#include "analysis/trial_lanes.hpp"

#include <algorithm>
#include <utility>

namespace bitdoku::engine {

void TrialLanes::lay_out(const Worksheet& sheet) {
  for (Choice& choice : choices_) choice.size = 0;
  std::uint16_t count = 0;
  const auto join = [&](int choice) { choices_[choice].marks[choices_[choice].size++] = count; };
  for (int cell = 0; cell < kCells; ++cell) {
    for_each_bit(sheet.marks(cell), [&](int index) {
      join(cell);
      for (const int unit : kGeometry.cell_units[cell]) join(kCells + unit * kSide + index);
      mark_at_[cell][index] = count++;
    });
  }
  marks_.resize(count);

  // Sorted by size, the choices are swept by loops of fixed length that never mispredict.
  for (auto& choices : choices_of_size_) choices.clear();
  for (int choice = 0; choice < kChoiceCount; ++choice) {
    choices_of_size_[choices_[choice].size].push_back(choice);
  }
}

// A choice with one possible mark places it; a placed mark rules out the others.
template <int size>
void TrialLanes::sweep(Plane& dead, Plane& changed) {
  Mark* const marks = marks_.data();
  for (const int choice : choices_of_size_[size]) {
    const auto members = choices_[choice].marks;
    Plane once{};
    Plane twice{};
    Plane placed{};
    for (int member = 0; member < size; ++member) {
      const Mark& mark = marks[members[member]];
      twice |= once & mark.possible;
      once |= mark.possible;
      dead |= placed & mark.placed;
      placed |= mark.placed;
    }
    dead |= ~once;
    changed |= ~(twice ^ placed);  // a single not yet placed, or a placed mark with rivals left
    for (int member = 0; member < size; ++member) {
      Mark& mark = marks[members[member]];
      mark.placed |= mark.possible & ~twice;
      mark.possible &= mark.placed | ~placed;
    }
  }
  if constexpr (size < kSide) sweep<size + 1>(dead, changed);
}

void TrialLanes::try_together(std::span<const Candidate> trials) {
  std::fill(marks_.begin(), marks_.end(), Mark{.possible = ~Plane{}, .placed = Plane{}});
  Plane dead = ~Plane{};
  for (std::size_t lane = 0; lane < trials.size(); ++lane) {
    const std::uint64_t bit = std::uint64_t{1} << lane % 64;
    marks_[mark_at_[trials[lane].cell][trials[lane].digit - 1]].placed[lane / 64] |= bit;
    dead[lane / 64] &= ~bit;
  }
  for (Plane moving = ~dead; (moving[0] | moving[1]) != 0;) {
    Plane changed{};
    sweep<1>(dead, changed);
    moving = changed & ~dead;
  }
  for (std::size_t lane = 0; lane < trials.size(); ++lane) {
    if ((dead[lane / 64] >> lane % 64 & 1) != 0) refuted_.push_back(trials[lane]);
  }
}

std::span<const Candidate> TrialLanes::refuted(const Worksheet& sheet,
                                               std::span<const Candidate> trials) {
  lay_out(sheet);
  refuted_.clear();
  for (std::size_t first = 0; first < trials.size(); first += kLanes) {
    try_together(trials.subspan(first, std::min(kLanes, trials.size() - first)));
  }
  return refuted_;
}

}  // namespace bitdoku::engine
