// The kernel alone: each instruction set on each kind of request, with the size of its search.
#include <fmt/format.h>

#include "answers.hpp"
#include "bitslice/kernel.hpp"
#include "corpus.hpp"

namespace bitdoku::bench {
namespace {

using namespace engine;
using namespace io;
using namespace ops;

// `slice` is how many roots each call is given.
template <class Root>
void run(benchmark::State& state, const Corpus& corpus, const std::vector<Root>& roots, Isa isa,
         const Goal& goal, std::size_t slice) {
  const std::unique_ptr<Kernel> kernel = make_kernel(isa);
  std::vector<Outcome> outcomes(roots.size());
  std::vector<Grid> solutions(roots.size());
  const bool wants_solutions = goal.wanted != Wanted::kCountOnly;
  while (state.KeepRunning()) {
    for (std::size_t first = 0; first < roots.size(); first += slice) {
      const std::size_t count = std::min(slice, roots.size() - first);
      kernel->solve(std::span(roots).subspan(first, count), goal,
                    std::span(outcomes).subspan(first, count),
                    std::span(solutions).subspan(first, wants_solutions ? count : 0));
    }
  }
  for (std::size_t index = 0; index < roots.size(); ++index) {
    const std::uint64_t count = corpus.outcomes[index].count;
    require(outcomes[index] == Outcome{std::min(count, goal.limit), false}, corpus.name);
    require(!wants_solutions || count != 1 || solutions[index] == corpus.solutions[index],
            corpus.name);
  }
  const Effort effort = kernel->effort();
  const auto nodes = static_cast<double>(effort.nodes);
  state.counters["nodes"] = {nodes / roots.size(), benchmark::Counter::kAvgIterations};
  state.counters["occupancy"] = nodes / effort.lane_slots;
  count_puzzles(state, roots.size());
}

void solve_grids(benchmark::State& state, const Corpus* corpus, Isa isa, const Goal& goal,
                 std::size_t slice) {
  run(state, *corpus, corpus->puzzles, isa, goal, slice);
}

// As the generator and the minimality test ask.
void test_sets(benchmark::State& state, const Corpus* corpus, Isa isa) {
  std::vector<CandidateSet> sets;
  sets.reserve(corpus->puzzles.size());
  for (const Grid& puzzle : corpus->puzzles) sets.push_back(CandidateSet::of(puzzle));
  run(state, *corpus, sets, isa, {1, Wanted::kCountOnly}, kBatchRecords);
}

// Through the choice of engine, which gives a few puzzles to the one-puzzle solver.
void solve_few(benchmark::State& state, const Corpus* corpus, std::size_t at_once) {
  const std::span puzzles(corpus->puzzles);
  Solver solver({});
  std::vector<Outcome> outcomes(puzzles.size());
  std::vector<Grid> solutions(puzzles.size());
  while (state.KeepRunning()) {
    for (std::size_t first = 0; first < puzzles.size(); first += at_once) {
      const std::size_t count = std::min(at_once, puzzles.size() - first);
      solver.solve(puzzles.subspan(first, count), kProveUnique,
                   std::span(outcomes).subspan(first, count),
                   std::span(solutions).subspan(first, count));
    }
  }
  require(outcomes == corpus->outcomes, corpus->name);
  count_puzzles(state, puzzles.size());
}

}  // namespace

void register_kernel_benchmarks(const Corpus& corpus) {
  for (const std::size_t at_once : {1, 4, 16, 128, 1024}) {
    add_benchmark(fmt::format("few/{}/{}", at_once, corpus.name), solve_few, &corpus, at_once);
  }
  for (const Isa isa : supported_isas()) {
    const auto name = [&](std::string_view request) {
      return fmt::format("kernel/{}/{}/{}", request, name_of(isa), corpus.name);
    };
    add_benchmark(name("unique"), solve_grids, &corpus, isa, kProveUnique, kBatchRecords);
    add_benchmark(name("first"), solve_grids, &corpus, isa, Goal{1}, kBatchRecords);
    add_benchmark(name("smallest"), solve_grids, &corpus, isa, Goal{2, Wanted::kSmallestSolution},
                  kBatchRecords);
    add_benchmark(name("one_by_one"), solve_grids, &corpus, isa, kProveUnique, std::size_t{1});
    add_benchmark(name("sets"), test_sets, &corpus, isa);
  }
}

}  // namespace bitdoku::bench
