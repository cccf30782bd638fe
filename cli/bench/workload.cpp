#include "bench/workload.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>

#include "canonical/isomorphism.hpp"
#include "common/terminal.hpp"
#include "core/error.hpp"
#include "writers/copy_sink.hpp"
#include "writers/escape.hpp"

namespace bitdoku::cli::bench {
namespace {

constexpr std::uint64_t kMostMessages = 5;

// Hands each batch to a function, in order.
class BatchVisitor : public Sink {
 public:
  explicit BatchVisitor(std::function<void(const Batch&)> visit) : visit_(std::move(visit)) {}

  void format(const Batch& /*batch*/, Bytes& /*out*/) const override {}
  void write(const Batch& batch, const Bytes& /*formatted*/) override { visit_(batch); }

 private:
  std::function<void(const Batch&)> visit_;
};

// Hands over each batch of the first `most` records, with the number of its records among them.
void read_first(Source& source, std::uint64_t most,
                const std::function<void(const Batch&, std::size_t records)>& visit) {
  constexpr std::size_t kBatchRecords = 2048;
  Batch batch;
  std::uint64_t line = 1;
  for (std::uint64_t taken = 0; taken < most && source.read(batch, kBatchRecords); batch.clear()) {
    source.parse(batch);
    batch.first_line = line;
    batch.first_ordinal = taken;
    visit(batch, std::min<std::uint64_t>(batch.size(), most - taken));
    line += batch.line_breaks;
    taken += batch.size();
  }
}

bool can_be_read_again(const std::string& input) {
  struct stat status{};
  return input != "-" && stat(input.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

void append_line(Bytes& lines, const Grid& puzzle) {
  lines.append(to_string(puzzle));
  lines.append('\n');
}

}  // namespace

Workload::Workload(ops::Storage& storage, const std::string& input, const io::ReadOptions& options,
                   const Settings& settings)
    : storage_(storage),
      path_(input),
      options_(options),
      facts_{.name = input == "-" ? "<stdin>" : input} {
  if (settings.seed || settings.most_records != kNoLimit || !can_be_read_again(input)) {
    make_copy(settings);
  }
  if (!settings.peers.empty()) peer_files_.emplace();
  prove(settings);
  if (facts_.puzzles == 0) throw Error(facts_.name + ": there is no puzzle to time");
}

std::unique_ptr<Source> Workload::open() const { return storage_.open_inputs({path_}, options_); }

engine::EngineKind Workload::automatic_engine() const {
  if (beyond_kernel_ == 0) return engine::EngineKind::kBitslice;
  return beyond_lanes_ == facts_.puzzles ? engine::EngineKind::kPropagate
                                         : engine::EngineKind::kAuto;
}

// Isomorphs and columns are written as lines; any other copy keeps the input's format.
void Workload::make_copy(const Settings& settings) {
  io::TemporaryFile& copy = copy_.emplace();
  io::RecordCopier copier(copy);
  Bytes text;
  bool writes_lines = settings.seed.has_value();
  read_first(*open(), settings.most_records, [&](const Batch& batch, std::size_t records) {
    note_malformed(batch, records);
    text.clear();
    writes_lines |= batch.origin->is_columnar;
    for (std::size_t record = 0; record < records; ++record) {
      if (batch.kinds[record] == RecordKind::kMalformed) continue;
      if (!writes_lines) {
        io::RecordCopier::append(batch.origin->framing, batch.raw(record), text);
      } else if (batch.kinds[record] != RecordKind::kClassic) {
        throw Error(facts_.name + ": --seed takes only classic 9x9 grids, as does -n for Parquet");
      } else if (settings.seed) {
        Random random(*settings.seed, batch.first_ordinal + record);
        append_line(text, engine::Isomorphism::random(random).apply(batch.puzzles[record]));
      } else {
        append_line(text, batch.puzzles[record]);
      }
    }
    if (writes_lines) return copy.write(text.view());
    copier.admit(batch);
    copier.write(text.view());
  });
  if (!writes_lines) copier.end();

  path_ = copy.path();
  options_.shard.reset();
  if (writes_lines) options_ = {.format = "line"};
}

void Workload::prove(const Settings& settings) {
  ProvingJob job(facts_.name, settings);
  BatchVisitor visitor([this](const Batch& batch) { survey(batch); });
  const RunTotals totals = run_pipeline(*open(), job, std::array<Sink*, 1>{&visitor});
  facts_.bytes = totals[Stage::kRead].bytes;
  facts_.confirmed = job.confirmed();
}

void Workload::survey(const Batch& batch) {
  note_malformed(batch, batch.size());
  facts_.format = batch.origin->format;
  facts_.puzzles += batch.size() - batch.causes.size();
  facts_.fingerprint += fingerprint_of(batch);
  for (const GeneralRecord& general : batch.general) {
    if (!general.puzzle.rules.is_classic()) ++beyond_kernel_;
    const engine::EngineKind chosen = engine::SolverChoice{}.engine_for(general.puzzle.rules);
    if (chosen == engine::EngineKind::kPropagate) ++beyond_lanes_;
  }
  key_.add(batch);
  if (peer_files_) add_to_peer_files(batch);
}

void Workload::add_to_peer_files(const Batch& batch) {
  if (!batch.general.empty()) throw Error(facts_.name + ": --peer takes only classic 9x9 grids");
  for (std::size_t record = 0; record < batch.size(); ++record) {
    if (batch.kinds[record] == RecordKind::kMalformed) continue;
    peer_files_->add(batch.puzzles[record], batch.outcomes[record].count);
  }
}

void Workload::note_malformed(const Batch& batch, std::size_t records) {
  for (const Remark& cause : batch.causes) {
    if (cause.record >= records || ++facts_.malformed > kMostMessages) continue;
    tell_user(io::printable(
        fmt::format("{}:{}: malformed: {}", facts_.name, batch.line_of(cause.record), cause.text)));
  }
}

}  // namespace bitdoku::cli::bench
