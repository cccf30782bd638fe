// The textbook solver's array of 81 cells beside the kernel's bit planes: time, nodes and memory.
#include <malloc.h>
#include <pthread.h>

#include <algorithm>
#include <functional>

#include "answers.hpp"
#include "core/candidate_set.hpp"
#include "corpus.hpp"

namespace bitdoku::bench {
namespace {

using namespace engine;
using namespace io;
using namespace ops;

// Few enough for the textbook solver, and enough to fill every lane.
constexpr std::size_t kMostPuzzlesInLayout = 512;

std::size_t heap_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

// Runs `work` on a painted stack, and sees how much of the paint is gone.
std::size_t stack_used_by(std::function<void()> work) {
  constexpr char kPaint = 0x5a;
  std::vector<char> stack(std::size_t{8} << 20, kPaint);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack.data(), stack.size());
  const auto start = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread{};
  require(pthread_create(&thread, &attributes, start, &work) == 0, "starting a thread");
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return stack.end() - std::ranges::find_if(stack, [](char byte) { return byte != kPaint; });
}

// The working set is what the solver holds once it is done, and the deepest that its stack went.
void solve_with(benchmark::State& state, const Corpus* corpus, EngineKind engine) {
  using benchmark::Counter;
  const SolverChoice choice = {.engine = engine};
  const std::size_t count = std::min(kMostPuzzlesInLayout, corpus->puzzles.size());
  SolverRun run(*corpus, count);
  std::size_t heap = 0;
  Effort effort;
  const std::size_t stack = stack_used_by([&] {
    const Solver sets_up_this_threads_heap(choice);
    const std::size_t before = heap_in_use();
    Solver solver(choice);
    while (state.KeepRunning()) run.solve(solver);
    heap = heap_in_use() - before;
    effort = solver.effort();
  });
  run.check();

  count_puzzles(state, count);
  state.counters["nodes"] = {static_cast<double>(effort.nodes) / static_cast<double>(count),
                             Counter::kAvgIterations};
  const auto report = [&](const char* name, std::size_t bytes) {
    state.counters[name] = {static_cast<double>(bytes), Counter::kDefaults, Counter::kIs1024};
  };
  report("heap_bytes", heap);
  report("stack_bytes", stack - stack_used_by([] {}));
  report("node_bytes", choice.uses_kernel() ? sizeof(CandidateSet) : sizeof(Grid));
}

}  // namespace

void register_layout_benchmarks(const Corpus& corpus) {
  add_benchmark("layout/81_cells/" + corpus.name, solve_with, &corpus, EngineKind::kBacktrack);
  add_benchmark("layout/bit_planes/" + corpus.name, solve_with, &corpus, EngineKind::kBitslice);
}

}  // namespace bitdoku::bench
