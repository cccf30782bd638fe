// The stages whose cost depends on a format: cutting and parsing each input, formatting each
// output.
#include <fmt/core.h>
#include <simdjson.h>

#include <array>

#include "answers.hpp"
#include "corpus.hpp"
#include "formats/file_source.hpp"
#include "pipeline/pipeline.hpp"
#include "pipeline/stopwatch.hpp"

namespace bitdoku::bench {
namespace {

using namespace engine;
using namespace io;
using namespace ops;

// The corpus is repeated up to this, so that detecting the format is a small share of the time.
constexpr std::size_t kRecords = 50'000;

std::string in_rows(const Grid& grid, std::string_view between_cells,
                    std::string_view between_rows) {
  std::string text;
  for (int cell = 0; cell < kCells; ++cell) {
    if (cell > 0) text += column_of(cell) == 0 ? between_rows : between_cells;
    text += static_cast<char>('0' + grid[cell]);
  }
  return text;
}

// A record's pattern has {0} for the puzzle, {1} for its solution, {2} for the puzzle in nine
// lines, {3} for it as nested arrays, {4} for nine lines of spaced cells and {5} for one such line.
struct Dialect {
  std::string_view name;
  std::string_view format;  // as --from spells it
  std::string_view record;
  std::string_view prefix = {};
  std::string_view separator = "\n";
  std::string_view suffix = "\n";
};

constexpr std::string_view kObject = R"({{"puzzle":"{0}","solution":"{1}"}})";
constexpr std::string_view kNestedObject = R"({{"puzzle":{3}}})";

constexpr auto kDialects = std::to_array<Dialect>({
    {"line", "line", "{0}"},
    {"pairs", "pairs", "{0}\n{1}"},
    {"grid", "grid", "{2}", "", "\n\n"},
    {"grid_spaced", "grid", "{4}", "", "\n\n"},
    {"line_spaced", "line", "{5}"},
    {"csv", "csv", "{0},{1}", "puzzle,solution\n"},
    {"jsonl", "jsonl", kObject},
    {"jsonl_nested", "jsonl", kNestedObject},
    {"json", "json", kObject, "[", ",\n", "]\n"},
    {"json_nested", "json", kNestedObject, "[", ",\n", "]\n"},
    {"xml", "xml", R"(<game data="{0}"/>)", "<opensudoku>\n", "\n", "\n</opensudoku>\n"},
});

struct Text {
  std::string bytes;
  std::vector<std::pair<std::size_t, std::size_t>> records;  // offset and size
};

// Only solvable puzzles have a solution to stand beside them.
std::vector<std::size_t> solvable_in(const Corpus& corpus) {
  std::vector<std::size_t> indexes;
  for (std::size_t index = 0; index < corpus.puzzles.size(); ++index) {
    if (corpus.outcomes[index].count > 0) indexes.push_back(index);
  }
  return indexes;
}

Text write_out(const Corpus& corpus, const Dialect& dialect) {
  std::vector<std::string> records;
  for (const std::size_t index : solvable_in(corpus)) {
    if (records.size() == kRecords) break;
    const Grid& puzzle = corpus.puzzles[index];
    records.push_back(fmt::format(fmt::runtime(dialect.record), to_string(puzzle, '0'),
                                  to_string(corpus.solutions[index]), in_rows(puzzle, "", "\n"),
                                  fmt::format("[[{}]]", in_rows(puzzle, ",", "],[")),
                                  in_rows(puzzle, " ", "\n"), in_rows(puzzle, " ", " ")));
  }
  Text text = {std::string(dialect.prefix)};
  for (std::size_t count = 0; count < kRecords; ++count) {
    const std::string& record = records[count % records.size()];
    text.records.emplace_back(text.bytes.size(), record.size());
    (text.bytes += record) += count + 1 < kRecords ? dialect.separator : dialect.suffix;
  }
  return text;
}

// Both stages have to run, batch by batch as in the pipeline, but only one is on the clock.
void take_in(benchmark::State& state, const Corpus* corpus, const Dialect& dialect, Stage timed) {
  const Text text = write_out(*corpus, dialect);
  const std::vector<std::size_t> indexes = solvable_in(*corpus);
  Batch batch;
  while (state.KeepRunning()) {
    const auto source = open_memory("text", text.bytes, {.format = std::string(dialect.format)});
    double seconds = 0;
    std::size_t records = 0;
    for (;; batch.clear()) {
      const Stopwatch clock;
      if (!source->read(batch, kBatchRecords)) break;
      const double read_at = clock.seconds();
      source->parse(batch);
      seconds += timed == Stage::kRead ? read_at : clock.seconds() - read_at;
      for (const Grid& puzzle : batch.puzzles) {
        require(puzzle == corpus->puzzles[indexes[records++ % indexes.size()]], dialect.name);
      }
    }
    require(records == kRecords, dialect.name);
    state.SetIterationTime(seconds);
  }
  count_puzzles(state, kRecords);
  state.SetBytesProcessed(state.iterations() * std::ssize(text.bytes));
}

// The yardstick for the JSON readers: each record is found already, and no value is looked at.
void parse_bare_dom(benchmark::State& state, const Corpus* corpus, const Dialect& dialect) {
  const Text text = write_out(*corpus, dialect);
  const simdjson::padded_string padded(text.bytes);
  simdjson::dom::parser parser;
  while (state.KeepRunning()) {
    for (const auto& [offset, size] : text.records) {
      const bool needs_padding = false;
      require(
          parser.parse(padded.data() + offset, size, needs_padding).error() == simdjson::SUCCESS,
          dialect.name);
    }
  }
  count_puzzles(state, kRecords);
  state.SetBytesProcessed(state.iterations() * std::ssize(text.bytes));
}

void format_rows(benchmark::State& state, const Corpus* corpus, TableFormat format) {
  const Batch batch = solved_batch(*corpus);
  StringOutput output;
  TableSink sink(solve_table(), {.format = format}, output);
  sink.begin(batch);
  Bytes rows;
  while (state.KeepRunning()) {
    rows.clear();
    sink.format(batch, rows);
  }
  require(rows.size() >= batch.size(), "formatting");
  count_puzzles(state, batch.size());
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(rows.size()));
}

}  // namespace

void register_format_benchmarks(const Corpus& corpus) {
  if (solvable_in(corpus).empty()) return;
  const auto name = [&](std::string_view stage, std::string_view format) {
    return fmt::format("{}/{}/{}", stage, format, corpus.name);
  };
  for (const Dialect& dialect : kDialects) {
    add_benchmark(name("cut", dialect.name), take_in, &corpus, dialect, Stage::kRead)
        ->UseManualTime();
    // XML is parsed as it is cut. An idle stage would be repeated for hours to fill its time.
    if (dialect.format != "xml") {
      add_benchmark(name("parse", dialect.name), take_in, &corpus, dialect, Stage::kParse)
          ->UseManualTime();
    }
    if (dialect.format == "jsonl") {
      add_benchmark(name("bare_simdjson", dialect.name), parse_bare_dom, &corpus, dialect)
          ->UseRealTime();
    }
  }
  for (std::size_t format = 0; format < kTableFormatNames.size(); ++format) {
    add_benchmark(name("format", kTableFormatNames[format]), format_rows, &corpus,
                  static_cast<TableFormat>(format));
  }
}

}  // namespace bitdoku::bench
