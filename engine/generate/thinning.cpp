#include "generate/thinning.hpp"

#include <vector>

namespace bitdoku::engine {

Thinning::Thinning(const Grid& puzzle, const Grid& solution, std::span<const Orbit> orbits,
                   Random& random, int fewest, int most)
    : givens_(puzzle, solution), fewest_(fewest), most_(most) {
  std::array<const Orbit*, kCells> storage;
  std::size_t count = 0;
  for (const Orbit& orbit : orbits) {
    if (puzzle[orbit.front()] != 0) storage[count++] = &orbit;
  }
  std::span given_orbits(storage.data(), count);
  random.shuffle(given_orbits);
  for (const Orbit* orbit : given_orbits) {
    orbit_end_[size_] = size_ + orbit->size();
    for (const std::uint8_t cell : *orbit) order_[size_++] = cell;
  }
}

void Thinning::settle_cell(bool is_needed) {
  const int end = orbit_end_[orbit_];
  ++next_;
  if (is_needed) {
    for (int place = orbit_; place < next_; ++place) givens_.restore(order_[place]);
    kept_ += end - orbit_;
    next_ = end;
  }
  if (next_ == end) orbit_ = end;
}

bool Thinning::ask(RivalSearch& search) {
  while (next_ < size_ && kept_ <= most_ && !timed_out_) {
    const int cell = order_[next_];
    givens_.remove(cell);
    const Givens::Need need =
        givens_.count() < fewest_ ? Givens::Need::kNeeded : givens_.need_without_search(cell);
    if (need == Givens::Need::kUnknown) {
      search.add(givens_.rivals(cell));
      return true;
    }
    settle_cell(need == Givens::Need::kNeeded);
  }
  return false;
}

void Thinning::hear(const Outcome& rivals) {
  timed_out_ = rivals.timed_out && rivals.count == 0;
  settle_cell(rivals.count != 0 || timed_out_);
}

void thin_together(std::span<Thinning> thinnings, RivalSearch& search) {
  std::vector<Thinning*> asking;
  auto waiting = thinnings.begin();
  while (true) {
    for (; waiting != thinnings.end() && asking.size() < RivalSearch::kGoodRound; ++waiting) {
      if (waiting->ask(search)) asking.push_back(&*waiting);
    }
    if (asking.empty()) return;

    const std::span<const Outcome> answers = search.run();
    std::size_t still_asking = 0;
    for (std::size_t index = 0; index < answers.size(); ++index) {
      asking[index]->hear(answers[index]);
      if (asking[index]->ask(search)) asking[still_asking++] = asking[index];
    }
    asking.resize(still_asking);
  }
}

}  // namespace bitdoku::engine
