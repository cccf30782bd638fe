#include <cstdio>
#include <exception>

#include "corpus.hpp"

int main(int argc, char** argv) {
  using namespace bitdoku::bench;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  try {
    for (const Corpus& corpus : corpora()) {
      // What a format costs hardly depends on the puzzles.
      if (&corpus == &corpora().front()) {
        register_format_benchmarks(corpus);
        register_file_benchmarks(corpus);
      }
      register_stage_benchmarks(corpus);
      register_kernel_benchmarks(corpus);
      register_layout_benchmarks(corpus);
      register_rating_benchmark(corpus);
    }
    register_size_benchmarks();
    benchmark::RunSpecifiedBenchmarks();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bitdoku_benchmarks: %s\n", error.what());
    return 2;
  }
  benchmark::Shutdown();
}
