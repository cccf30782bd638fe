#include <memory>
#include <optional>

#include "commands/command.hpp"
#include "core/error.hpp"
#include "corpus_options.hpp"
#include "jobs/cross_check.hpp"
#include "jobs/duplicate_check.hpp"
#include "jobs/minimal_check.hpp"
#include "jobs/validate_job.hpp"
#include "run.hpp"
#include "shim.hpp"
#include "validation/collector.hpp"
#include "validation/html_page.hpp"
#include "validation/summary.hpp"
#include "writers/columns.hpp"

namespace bitdoku::cli {
namespace {

enum Requirement : std::uint8_t { kMinimal, kDistinct };
constexpr auto kRequirementNames = std::to_array<std::string_view>({"minimal", "distinct"});

const Finding& finding_in(const Row& row) {
  return ValidateJob::results(row.batch).findings[row.index];
}

Table findings_table() {
  const Column finding = make_row_column(
      "finding", [](const Row& row) { return Value::word(name_of(finding_in(row).kind)); });
  const Column detail =
      make_row_column("detail", [](const Row& row) { return Value::text(finding_in(row).detail); });
  const Column line = make_row_column(
      "line", [](const Row& row) { return Value::integer(line_of(row.batch, finding_in(row))); });
  return {.columns = {finding, detail, puzzle_column(), solution_column(), status_column(), line},
          .default_columns = {"file", "line", "record", "finding", "detail"},
          .answer = finding};
}

void add_copy(Run& run, const std::string& path, bool of_rejected) {
  if (path.empty()) return;
  run.add_copies(path, [=](const Batch& batch, std::size_t record) {
    return ValidateJob::results(batch).is_rejected[record] == of_rejected;
  });
}

class ValidateCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags
        .value("--allow", "FINDING", "Waive this finding; give it again, or a list, for more",
               [this](const std::string& list) {
                 for (const std::string& name : split_list(list)) {
                   allowed_.set(parse_choice(name, kFindingNames));
                 }
               })
        .repeats = true;
    flags
        .value("--require", "PROPERTY", "Also check that the puzzles are minimal, or distinct",
               [this](const std::string& list) {
                 for (const std::string& name : split_list(list)) {
                   required_.set(parse_choice(name, kRequirementNames));
                 }
               })
        .repeats = true;
    flags.text("--clean", "PATH", "Copy the records without a finding here, untouched",
               clean_path_);
    flags.text("--rejects", "PATH", "Copy the other records here", rejects_path_);
    flags.text("--html", "PATH", "Write a page with the counts, plots and first findings",
               html_path_);
    flags.choice(
        "--cross-check", "ENGINE", "Confirm every verdict with", std::span(kEngineNames).subspan(1),
        [this](std::size_t index) { second_engine_ = static_cast<EngineKind>(index + 1); });
    flags.group("With --require distinct");
    corpus_.declare_sameness(flags);
    corpus_.declare_spill(flags);
    options_.declare_all(flags);
  }

  std::string examples() const override {
    return "  bitdoku validate train.csv --html report.html\n"
           "  bitdoku validate raw.jsonl.gz --allow multiple --clean good.jsonl.gz --rejects "
           "bad.jsonl\n"
           "  bitdoku validate results.csv --solution-field prediction -o errors.csv";
  }

  int run() override {
    if (corpus_.is_any_given && !required_[kDistinct]) {
      throw Error("--by, --memory and --temp-dir go with --require distinct");
    }
    options_.read.reads_stored = true;
    ValidateJob job({.solver = options_.solver,
                     .timeout_seconds = options_.timeout_seconds,
                     .allowed = allowed_,
                     .checks_record_count = !options_.read.shard});
    add_checks(job);

    Run run(options_);
    run.bad_statuses.clear();  // each has its row instead
    if (!takes_standard_output()) run.add_table(findings_table());
    add_copy(run, clean_path_, false);
    add_copy(run, rejects_path_, true);
    Output* page = html_path_.empty() ? nullptr : &run.open(html_path_);
    ValidationCollector found;
    run.add_sink(found);
    if (required_[kDistinct]) {
      execute_with_matches(run, options_, corpus_, MatchWith::kEarlierRecords, job);
    } else {
      run.execute(job);
    }

    if (page != nullptr)
      page->write(validation_page(options_.inputs(), run.report.totals.records, found));
    describe(found.totals, run.report);
    return run.finish(found.totals.finding_count() > 0);
  }

 private:
  void add_checks(ValidateJob& job) const {
    if (required_[kMinimal]) {
      job.add_check(std::make_unique<MinimalCheck>(options_.solver, options_.timeout_seconds));
    }
    if (required_[kDistinct]) job.add_check(std::make_unique<DuplicateCheck>());
    if (second_engine_) {
      job.add_check(
          std::make_unique<CrossCheck>(options_.solver, *second_engine_, options_.timeout_seconds));
    }
  }

  // `--clean -` makes a filter; the findings then go only where -o says.
  bool takes_standard_output() const {
    return options_.output_path.empty() &&
           (clean_path_ == "-" || rejects_path_ == "-" || html_path_ == "-");
  }

  static void describe(const ValidationTotals& totals, Report& report) {
    report.findings.clear();
    for (std::size_t kind = 0; kind < kFindingNames.size(); ++kind) {
      report.findings.emplace_back(kFindingNames[kind], totals.findings[kind]);
    }
    report.remark = validation_verdict(totals);
    report.details = validation_details(totals);
    report.add_members = [&totals](JsonWriter& json) { add_validation_members(json, totals); };
  }

  CommonOptions options_;
  CorpusOptions corpus_;
  FindingSet allowed_;
  std::bitset<kRequirementNames.size()> required_;
  std::string clean_path_;
  std::string rejects_path_;
  std::string html_path_;
  std::optional<EngineKind> second_engine_;
};

}  // namespace

std::unique_ptr<Command> make_validate_command() { return std::make_unique<ValidateCommand>(); }

}  // namespace bitdoku::cli
