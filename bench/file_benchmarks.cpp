// The ways in and out: `bitdoku solve -j 1` from and to each kind of file.
#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <filesystem>

#include "answers.hpp"
#include "bytes/npy_header.hpp"
#include "bytes/output_set.hpp"
#include "canonical/isomorphism.hpp"
#include "core/random.hpp"
#include "corpus.hpp"
#include "operations/run/storage.hpp"
#include "pipeline/pipeline.hpp"

namespace bitdoku::bench {
namespace {

constexpr std::size_t kRows = 50000;

// Isomorphs, so that no compressor finds a row twice.
std::string csv_of(const Corpus& corpus) {
  std::string text = "puzzle,solution\n";
  Random random(1);
  for (std::size_t row = 0; row < kRows; ++row) {
    const Isomorphism isomorphism = Isomorphism::random(random);
    const std::size_t index = row % corpus.puzzles.size();
    text += Notation().spell(isomorphism.apply(corpus.puzzles[index]), '0') + ',' +
            Notation().spell(isomorphism.apply(corpus.solutions[index]), '0') + '\n';
  }
  return text;
}

std::string npy_of(const Corpus& corpus) {
  std::string bytes = NpyHeader{.shape = {kRows, kCells}}.spell();
  for (std::size_t row = 0; row < kRows; ++row) {
    const Grid& puzzle = corpus.puzzles[row % corpus.puzzles.size()];
    bytes.append(puzzle.begin(), puzzle.end());
  }
  return bytes;
}

class ScratchPath {
 public:
  explicit ScratchPath(std::string_view name)
      : path_(std::filesystem::temp_directory_path() /
              fmt::format("bitdoku-{}-{}", getpid(), name)) {}
  ScratchPath(const ScratchPath&) = delete;
  ScratchPath& operator=(const ScratchPath&) = delete;
  ~ScratchPath() { unlink(path_.c_str()); }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

struct Way {
  const char* name;
  const char* input = "in.csv";
  const char* output = nullptr;  // else /dev/null
  const char* format = nullptr;  // if libarchive writes the input, as another program would
  const char* filter = nullptr;
  bool keeps_fields = false;
  bool reads_stored = false;  // as `validate` does
  std::string (*content)(const Corpus&) = csv_of;
};

constexpr auto kWays = std::to_array<Way>({
    {"plain"},
    {"from-own-gz", "in.csv.gz"},
    {"from-own-zst", "in.csv.zst"},
    {.name = "from-gz", .format = "raw", .filter = "gzip"},
    {.name = "from-zst", .format = "raw", .filter = "zstd"},
    {.name = "from-xz", .format = "raw", .filter = "xz"},
    {.name = "from-bz2", .format = "raw", .filter = "bzip2"},
    {.name = "from-zip", .format = "zip"},
    {.name = "from-tar", .format = "ustar"},
    {.name = "from-npy", .input = "in.npy", .reads_stored = true, .content = npy_of},
    {.name = "to-file", .output = "out.csv"},
    {.name = "to-gz", .output = "out.csv.gz"},
    {.name = "to-zst", .output = "out.csv.zst"},
    {.name = "keep-jsonl", .keeps_fields = true},
});

void write_input(const Way& way, const std::string& path, const std::string& text) {
  if (way.format == nullptr) {
    OutputSet outputs;
    outputs.open(path).write(text);
    return outputs.publish();
  }
  archive* writer = archive_write_new();
  archive_write_set_format_by_name(writer, way.format);
  if (way.filter != nullptr) {
    archive_write_add_filter_by_name(writer, way.filter);
    archive_write_set_options(writer, "compression-level=1");
  }
  archive_write_open_filename(writer, path.c_str());
  archive_entry* entry = archive_entry_new();
  archive_entry_set_pathname(entry, "puzzles.csv");
  archive_entry_set_filetype(entry, AE_IFREG);
  archive_entry_set_size(entry, std::ssize(text));
  archive_write_header(writer, entry);
  archive_write_data(writer, text.data(), text.size());
  archive_entry_free(entry);
  require(archive_write_free(writer) == ARCHIVE_OK, way.name);
}

void run_way(benchmark::State& state, const Corpus* corpus, const Way* way) {
  const ScratchPath input(way->input);
  const ScratchPath output(way->output != nullptr ? way->output : "unused");
  write_input(*way, input.path(), way->content(*corpus));
  const WriteOptions options{
      .format = way->keeps_fields ? TableFormat::kJsonLines : TableFormat::kCsv,
      .keeps_fields = way->keeps_fields};
  const ReadOptions reading{.reads_stored = way->reads_stored, .keeps_fields = way->keeps_fields};
  while (state.KeepRunning()) {
    OutputSet outputs;
    SolveJob job({}, {2, Wanted::kSmallestSolution});
    TableSink sink(solve_table(), options,
                   outputs.open(way->output != nullptr ? output.path() : "/dev/null"));
    const auto source = FileStorage().open_inputs({input.path()}, reading);
    const RunTotals totals =
        run_pipeline(*source, job, std::array<Sink*, 1>{&sink}, {.threads = 1});
    outputs.publish();
    require(totals.records == kRows, way->name);
  }
  count_puzzles(state, kRows);
}

}  // namespace

void register_file_benchmarks(const Corpus& corpus) {
  for (const Way& way : kWays) {
    add_benchmark(fmt::format("file/{}/{}", way.name, corpus.name), run_way, &corpus, &way)
        ->UseRealTime();
  }
}

}  // namespace bitdoku::bench
