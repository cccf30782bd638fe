#include "generate/climber.hpp"

#include <algorithm>
#include <limits>

#include "canonical/representative.hpp"
#include "generate/pattern.hpp"

namespace bitdoku::engine {
namespace {

constexpr int kMostCluesThatAreFew = 21;
constexpr int kHardRating = Rating{Technique::kTrial, 2}.level();

constexpr std::size_t kStartingAttempts = 512;

// Puzzles to search around in one step. More fill the lanes better; fewer follow the best closer.
constexpr std::size_t kAtOnce = 8;
constexpr std::size_t kAtOnceForHard = 3;

// A climb is stuck after searching around this many puzzles without reaching a new height.
constexpr std::size_t kPatience = 1000;
constexpr std::size_t kCostOfStart = 100;

bool wants_hard(const PuzzleRequest& request) {
  return request.rating.min >= kHardRating || request.er.least > kHardestCommonEr;
}

bool keeps_pattern(const PuzzleRequest& request) {
  return request.pattern || request.symmetry != Symmetry::kNone;
}

// What is left of a request without the parts that are hard to meet.
PuzzleRequest starting_request(const PuzzleRequest& request) {
  PuzzleRequest start = {.seed = request.seed, .symmetry = request.symmetry};
  if (!request.is_minimal()) start.clues = request.clues;
  return start;
}

int count_candidates(const Grid& puzzle) {
  const Worksheet sheet(puzzle);
  int count = 0;
  for (int cell = 0; cell < kCells; ++cell) count += count_of(sheet.marks(cell));
  return count;
}

}  // namespace

bool is_worth_climbing(const PuzzleRequest& request) {
  if (request.rating.min > kHardRating) return false;  // all that are known took years of search
  if (request.pattern || wants_hard(request)) return true;
  return request.clues.max <= kMostCluesThatAreFew && !keeps_pattern(request);
}

Climber::Climber(const PuzzleRequest& request, const SolverChoice& choice)
    : request_(request),
      move_(keeps_pattern(request) ? Move{2, 2, /*same_pattern=*/true} : Move{1, 1}),
      orbits_(orbits_of(request.symmetry)),
      judge_(request, choice),
      starter_(starting_request(request), choice),
      completer_(choice.isa),
      rivals_(choice),
      kernel_(make_kernel(choice.isa)) {}

std::optional<NewPuzzle> Climber::climb(std::uint64_t number,
                                        const std::atomic<bool>& is_called_off) {
  random_ = Random(request_.seed, ~number);  // not the stream of an attempt
  footholds_ = {};
  classes_.clear();
  const std::size_t at_once = wants_hard(request_) ? kAtOnceForHard : kAtOnce;
  Height highest = {std::numeric_limits<int>::min(), 0};

  for (std::size_t since_rise = 0; since_rise < kPatience && !is_called_off;) {
    std::vector<Grid> best;
    for (; best.size() < at_once && !footholds_.empty(); footholds_.pop()) {
      const Foothold& top = footholds_.top();
      const NewPuzzle made = {number, top.find.puzzle, top.find.solution};
      if (judge_.meets_request(made)) return made;
      if (is_false_height(made)) continue;
      if (top.height > highest) highest = top.height, since_rise = 0;
      best.push_back(made.puzzle);
    }
    since_rise += best.empty() ? kCostOfStart : best.size();
    for (const Find& find : best.empty() ? start() : search_around(best)) {
      footholds_.push({height_of(find), random_.next(), find});
    }
  }
  return std::nullopt;
}

// A puzzle can resist trials and yet fall to a unique rectangle, as its neighbours then do too.
bool Climber::is_false_height(const NewPuzzle& made) {
  constexpr int kBelowChains = 82;
  return request_.er.least > kHardestCommonEr &&
         rater_.rate(made.puzzle, made.solution, {.ceiling = kBelowChains}).has_value();
}

std::vector<Find> Climber::start() {
  std::vector<Find> finds;
  if (request_.pattern) {
    if (const auto find = fill_pattern(*request_.pattern, random_, *kernel_))
      finds.push_back(*find);
  } else {
    for (const NewPuzzle& made : starter_.attempt(random_.next(), kStartingAttempts)) {
      finds.push_back({made.puzzle, made.solution});
    }
  }
  std::erase_if(finds, [&](const Find& find) { return !is_new(find.puzzle); });
  return finds;
}

std::vector<Find> Climber::search_around(const std::vector<Grid>& puzzles) {
  std::vector<Stem> stems;
  for (const Grid& puzzle : puzzles) {
    Stems(puzzle, move_).fill(stems, std::numeric_limits<std::size_t>::max());
  }
  std::vector<Find> finds;
  for (const Find& find : completer_.complete(stems, move_)) {
    if (is_new(find.puzzle)) finds.push_back(find);
  }
  if (request_.is_minimal()) thin(finds);
  return finds;
}

// This is how a climb loses clues: a new given often makes two old ones needless.
void Climber::thin(std::vector<Find>& finds) {
  std::vector<Thinning> thinnings;
  thinnings.reserve(finds.size());
  for (const Find& find : finds) {
    thinnings.emplace_back(find.puzzle, find.solution, orbits_, random_);
  }
  thin_together(thinnings, rivals_);
  std::size_t kept = 0;
  for (std::size_t index = 0; index < finds.size(); ++index) {
    const Grid puzzle = thinnings[index].givens().puzzle();
    if (puzzle == finds[index].puzzle || is_new(puzzle)) {
      finds[kept++] = {puzzle, finds[index].solution};
    }
  }
  finds.resize(kept);
}

bool Climber::is_new(const Grid& puzzle) {
  return classes_.insert(class_representative(puzzle)).second;
}

// Givens that leave few candidates do much work each, so it is near them that one can be spared.
Climber::Height Climber::height_of(const Find& find) {
  const int clues = count_clues(find.puzzle);
  const int miss = std::max({0, clues - request_.clues.max, request_.clues.min - clues});
  if (wants_hard(request_)) return {-miss, meter_.measure(find.puzzle, find.solution)};
  return {-miss, miss == 0 ? 0 : -count_candidates(find.puzzle)};
}

}  // namespace bitdoku::engine
