// Reading, solving and writing, each alone, and the whole pipeline.
#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <set>

#include "answers.hpp"
#include "corpus.hpp"
#include "formats/file_source.hpp"
#include "pipeline/pipeline.hpp"
#include "records/reader.hpp"

namespace bitdoku::bench {
namespace {

using namespace engine;
using namespace io;
using namespace ops;

// From the page cache: opening, detecting the format, and fetching whole records.
void read_file(benchmark::State& state, const Corpus* corpus) {
  Batch batch;
  std::int64_t bytes = 0;
  while (state.KeepRunning()) {
    const auto source = open_inputs({corpus->path}, {});
    for (; source->read(batch, kBatchRecords); batch.clear()) {
      static_cast<const Reader&>(*batch.origin).fetch(batch);
      bytes += static_cast<std::int64_t>(batch.text.size());
    }
  }
  state.SetBytesProcessed(bytes);
}

void solve_stage(benchmark::State& state, const Corpus* corpus, Isa isa) {
  Solver solver({.isa = isa});
  SolverRun run(*corpus, corpus->puzzles.size());
  while (state.KeepRunning()) run.solve(solver);
  run.check();
  count_puzzles(state, corpus->puzzles.size());
}

void write_file(benchmark::State& state, const Corpus* corpus) {
  constexpr std::size_t kBatchesInFile = 64;
  std::FILE* file = std::tmpfile();
  require(file != nullptr, "a temporary file");
  const auto output = open_output(fmt::format("/dev/fd/{}", fileno(file)));
  const Batch batch = solved_batch(*corpus);
  TableSink sink(solve_table(), {}, *output);
  sink.begin(batch);
  Bytes rows;
  sink.format(batch, rows);
  while (state.KeepRunning()) {
    for (std::size_t count = 0; count < kBatchesInFile; ++count) sink.write(batch, rows);
    state.PauseTiming();
    require(ftruncate(fileno(file), 0) == 0 && lseek(fileno(file), 0, SEEK_SET) == 0,
            "a temporary file");
    state.ResumeTiming();
  }
  std::fclose(file);
  count_puzzles(state, kBatchesInFile * batch.size());
  state.SetBytesProcessed(state.iterations() *
                          static_cast<std::int64_t>(kBatchesInFile * rows.size()));
}

// As `bitdoku solve FILE -o /dev/null`.
void run_whole(benchmark::State& state, const Corpus* corpus, int threads) {
  const auto nowhere = open_output("/dev/null");
  RunTotals totals;
  while (state.KeepRunning()) {
    SolveJob job({}, {2, Wanted::kSmallestSolution});
    TableSink sink(solve_table(), {}, *nowhere);
    totals = run_pipeline(*open_inputs({corpus->path}, {}), job, std::array<Sink*, 1>{&sink},
                          {.threads = threads});
  }
  require(totals.records >= corpus->puzzles.size(), corpus->name);
  count_puzzles(state, totals.records);
}

}  // namespace

void register_stage_benchmarks(const Corpus& corpus) {
  add_benchmark("read/" + corpus.name, read_file, &corpus)->UseRealTime();
  for (const Isa isa : supported_isas()) {
    add_benchmark(fmt::format("solve/{}/{}", name_of(isa), corpus.name), solve_stage, &corpus, isa);
  }
  add_benchmark("write/" + corpus.name, write_file, &corpus)->UseRealTime();
  for (const int threads : std::set{1, available_threads()}) {
    add_benchmark(fmt::format("pipeline/j{}/{}", threads, corpus.name), run_whole, &corpus, threads)
        ->UseRealTime();
  }
}

}  // namespace bitdoku::bench
