// The Sudoku Explainer scale, on the first unique puzzles of a corpus.
#include "corpus.hpp"
#include "rating/rater.hpp"

namespace bitdoku::bench {
namespace {

constexpr std::size_t kMostRated = 200;  // each of the hardest takes a tenth of a second

void rate(benchmark::State& state, const Corpus* corpus) {
  std::vector<std::size_t> unique;
  for (std::size_t at = 0; at < corpus->puzzles.size() && unique.size() < kMostRated; ++at) {
    if (corpus->outcomes[at].count == 1) unique.push_back(at);
  }
  engine::Rater rater;
  while (state.KeepRunning()) {
    for (const std::size_t at : unique) {
      if (!rater.rate(corpus->puzzles[at], corpus->solutions[at])) state.SkipWithError("no rating");
    }
  }
  count_puzzles(state, unique.size());
}

}  // namespace

void register_rating_benchmark(const Corpus& corpus) {
  add_benchmark("rate/" + corpus.name, rate, &corpus);
}

}  // namespace bitdoku::bench
