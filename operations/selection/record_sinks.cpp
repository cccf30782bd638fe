#include "operations/selection/record_sinks.hpp"

#include <fmt/core.h>

#include <map>
#include <mutex>
#include <utility>

#include "core/error.hpp"
#include "operations/columns/analysis_columns.hpp"

namespace bitdoku::ops {
namespace {

class ConvertingSink : public Sink {
 public:
  ConvertingSink(const Run& run, io::CopySink::Filter wants, PlaceOf place_of)
      : keeps_fields_(run.request().write.keeps_fields),
        wants_(std::move(wants)),
        place_of_(std::move(place_of)),
        analysis_(run.request().solver, plan_for(run.request().write.columns, run.request())),
        table_(run.context().storage.open_table(excerpt_table(), run.request(),
                                                run.request().output_path)),
        stated_(run.request().read) {}

  void begin(const Batch& first) override { table_->begin(first); }

  void format(const Batch& batch, Bytes& out) const override {
    RecordList records = all_records(batch);
    std::erase_if(records, [&](std::uint32_t record) { return !wants_(batch, record); });
    for (const std::uint32_t record : records) refuse_to_lose_rules(batch, record);
    Batch& excerpt = excerpt_of(batch);
    make_excerpt(batch, records, excerpt, place_of_);
    analysis_.run(excerpt);
    table_->format(excerpt, out);
  }

  void write(const Batch& batch, const Bytes& formatted) override {
    table_->write(excerpt_of(batch), formatted);
  }
  bool takes_rows() const override { return false; }
  void end() override { table_->end(); }

 private:
  // The pipeline has a few batches, which it uses again and again.
  Batch& excerpt_of(const Batch& batch) const {
    const std::scoped_lock lock(mutex_);
    return excerpts_[&batch];
  }

  void refuse_to_lose_rules(const Batch& batch, std::size_t record) const {
    if (keeps_fields_ || batch.origin->is_columnar || batch.kinds[record] != RecordKind::kGeneral)
      return;
    const Rules& rules = batch.general_record(record).puzzle.rules;
    const bool has_diagonal = rules.main_diagonal || rules.anti_diagonal;
    if (stated_.add_rules || (rules.clues.empty() && (!has_diagonal || stated_.diagonals))) return;
    const Place place = place_of_(batch, record);
    throw Error(fmt::format(
        "{}:{}: converting this puzzle would lose its rules; add --keep, or leave out --to",
        *place.file, place.line));
  }

  bool keeps_fields_;
  io::CopySink::Filter wants_;
  PlaceOf place_of_;
  mutable AnalyzeJob analysis_;
  std::unique_ptr<Sink> table_;
  io::ReadOptions stated_;
  mutable std::mutex mutex_;
  mutable std::map<const Batch*, Batch> excerpts_;
};

}  // namespace

bool converts_records(const Request& request) {
  return request.format || !request.write.columns.empty() || request.write.keeps_fields;
}

void add_records(Run& run, io::CopySink::Filter wants, PlaceOf place_of) {
  const Request& request = run.request();
  if (!converts_records(request)) {
    if (request.delimiter || !request.write.has_header || request.write.blank != '.') {
      throw Error("records are copied untouched: --blank, --delimiter and --no-header need --to");
    }
    return run.add_copies(request.output_path, std::move(wants));
  }
  run.add_sink(std::make_unique<ConvertingSink>(run, std::move(wants), std::move(place_of)));
}

}  // namespace bitdoku::ops
