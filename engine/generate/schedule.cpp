#include "generate/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "canonical/representative.hpp"
#include "core/error.hpp"

namespace bitdoku::engine {
namespace {

// A climb that gets stuck counts as this many attempts.
constexpr std::uint64_t kAttemptsInClimb = 25'000;

// Past this many misses in a row, a climb is the cheaper way to the next puzzle.
constexpr std::uint64_t kShortPatience = 4'000;

}  // namespace

// A request for clues or a rating waits out the whole patience, because a seed keeps its puzzles
// from release to release, and that includes the rare ones that plain attempts hit by luck.
std::uint64_t patience_with_attempts(const PuzzleRequest& request) {
  const bool climbs_early = request.pattern || request.er.least > kHardestCommonEr;
  return climbs_early && patience_with_climbs(request) > 0 ? kShortPatience : request.patience;
}

std::uint64_t patience_with_climbs(const PuzzleRequest& request) {
  return is_worth_climbing(request) ? request.patience / kAttemptsInClimb : 0;
}

Schedule::Schedule(const PuzzleRequest& request, std::uint64_t wanted)
    : request_(request), wanted_(wanted), quota_(wanted, patience_with_attempts(request)) {
  request.check();
}

Assignment Schedule::assign(std::size_t most) {
  const std::size_t count = std::min(quota_.attempts_to_start(started_), is_climbing_ ? 1 : most);
  started_ += count;
  return {is_climbing_, started_ - count, count};
}

void Schedule::take(const Assignment& assignment, std::vector<NewPuzzle>& made) {
  if (called_off(assignment)) return made.clear();
  if (is_climbing_) {
    std::erase_if(made, [&](const NewPuzzle& one) {
      return !classes_.insert(class_representative(one.puzzle)).second;
    });
  }
  made.resize(quota_.take(made, assignment.count));
  made_ += made.size();
  if (!quota_.is_met() && !quota_.is_given_up()) return;

  (is_climbing_ ? are_climbs_over_ : are_attempts_over_) = true;
  if (is_climbing_ || is_met() || patience_with_climbs(request_) == 0) return;
  is_climbing_ = true;
  started_ = 0;
  quota_ = Quota(wanted_ - made_, patience_with_climbs(request_));
}

void Schedule::throw_if_given_up() const {
  if (!is_climbing_) return quota_.throw_if_given_up();
  if (!quota_.is_given_up()) return;
  throw Error(fmt::format(
      "gave up after {} of {} puzzles: {} climbs in a row did not meet the request. Ask for less, "
      "or allow more with --attempts, of which a climb takes {}",
      made_, wanted_, patience_with_climbs(request_), kAttemptsInClimb));
}

std::vector<NewPuzzle> PuzzleMaker::make(const Assignment& assignment,
                                         const std::atomic<bool>& is_called_off) {
  if (is_called_off) return {};
  if (!assignment.is_climb) return generator_.attempt(assignment.first, assignment.count);
  if (!climber_) climber_.emplace(request_, choice_);
  const std::optional<NewPuzzle> made = climber_->climb(assignment.first, is_called_off);
  return made ? std::vector{*made} : std::vector<NewPuzzle>{};
}

std::vector<NewPuzzle> generate(const PuzzleRequest& request, std::uint64_t count,
                                const SolverChoice& choice) {
  Schedule schedule(request, count);
  PuzzleMaker maker(request, choice);
  std::vector<NewPuzzle> puzzles;
  while (!schedule.is_met()) {
    schedule.throw_if_given_up();
    const Assignment assignment = schedule.assign(RivalSearch::kGoodRound);
    std::vector<NewPuzzle> made = maker.make(assignment, schedule.called_off(assignment));
    schedule.take(assignment, made);
    puzzles.insert(puzzles.end(), made.begin(), made.end());
  }
  return puzzles;
}

}  // namespace bitdoku::engine
