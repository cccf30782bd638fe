// The puzzles that every benchmark runs on.
#pragma once

#include <benchmark/benchmark.h>

#include <string>
#include <vector>

#include "core/grid.hpp"
#include "core/search.hpp"

namespace bitdoku::bench {

inline constexpr Goal kProveUnique = {2, Wanted::kAnySolution};

// The first classic grids of a file, with their answers under kProveUnique.
struct Corpus {
  std::string name;
  std::string path;
  std::vector<Grid> puzzles;
  std::vector<Outcome> outcomes;
  std::vector<Grid> solutions;
};

// Of the files in BITDOKU_BENCH_FILES (colon-separated), or else of the bundled datasets.
const std::vector<Corpus>& corpora();

// Reports the rate and the time of one, for `each` puzzles in every iteration.
void count_puzzles(benchmark::State& state, std::size_t each);

// Each is in the file of its name.
void register_file_benchmarks(const Corpus& corpus);
void register_format_benchmarks(const Corpus& corpus);
void register_stage_benchmarks(const Corpus& corpus);
void register_kernel_benchmarks(const Corpus& corpus);
void register_layout_benchmarks(const Corpus& corpus);
void register_size_benchmarks();
void register_rating_benchmark(const Corpus& corpus);

template <class Function, class... Arguments>
auto* add_benchmark(const std::string& name, Function function, const Arguments&... arguments) {
  return benchmark::RegisterBenchmark(name.c_str(), function, arguments...)
      ->Unit(benchmark::kMicrosecond);
}

}  // namespace bitdoku::bench
