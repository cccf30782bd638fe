#include "corpus.hpp"

#include <cstdlib>
#include <sstream>

#include "core/error.hpp"
#include "formats/file_source.hpp"
#include "solvers/solver.hpp"

namespace bitdoku::bench {
namespace {

using namespace engine;
using namespace io;

constexpr std::size_t kMostPuzzles = 100'000;

std::vector<std::string> corpus_paths() {
  const char* list = std::getenv("BITDOKU_BENCH_FILES");
  if (list == nullptr || *list == '\0') {
    return {BITDOKU_DATASETS "/easy.txt", BITDOKU_DATASETS "/minimal.txt",
            BITDOKU_DATASETS "/hard.txt"};
  }
  std::vector<std::string> paths;
  std::istringstream stream(list);
  for (std::string path; std::getline(stream, path, ':');) {
    if (!path.empty()) paths.push_back(path);
  }
  return paths;
}

Corpus load(const std::string& path) {
  Corpus corpus = {.name = path.substr(path.rfind('/') + 1), .path = path};
  std::vector<Grid>& puzzles = corpus.puzzles;
  const std::unique_ptr<Source> source = open_inputs({path}, {});
  for (Batch batch; puzzles.size() < kMostPuzzles && source->read(batch, 4096); batch.clear()) {
    source->parse(batch);
    for (std::size_t record = 0; record < batch.size() && puzzles.size() < kMostPuzzles; ++record) {
      if (batch.kinds[record] == RecordKind::kClassic) puzzles.push_back(batch.puzzles[record]);
    }
  }
  if (puzzles.empty()) throw Error(path + ": there is no classic 9x9 puzzle");
  corpus.outcomes.resize(puzzles.size());
  corpus.solutions.resize(puzzles.size());
  Solver({}).solve(puzzles, kProveUnique, corpus.outcomes, corpus.solutions);
  return corpus;
}

}  // namespace

const std::vector<Corpus>& corpora() {
  static const std::vector<Corpus> all = [] {
    std::vector<Corpus> loaded;
    for (const std::string& path : corpus_paths()) loaded.push_back(load(path));
    return loaded;
  }();
  return all;
}

void count_puzzles(benchmark::State& state, std::size_t each) {
  using benchmark::Counter;
  const auto puzzles = static_cast<double>(each);
  state.counters["puzzles"] = Counter(puzzles, Counter::kIsIterationInvariantRate);
  state.counters["each"] = Counter(puzzles, Counter::kIsIterationInvariantRate | Counter::kInvert);
}

}  // namespace bitdoku::bench
