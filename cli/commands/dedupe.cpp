#include <fmt/core.h>

#include <memory>

#include "commands/command.hpp"
#include "core/error.hpp"
#include "corpus_options.hpp"
#include "jobs/match_rows_job.hpp"
#include "progress.hpp"
#include "shim.hpp"

namespace bitdoku::cli {
namespace {

bool is_first_of_class(const Batch& batch, std::size_t record) { return !batch.matches[record]; }

class DedupeCommand : public Command {
 public:
  void declare(Flags& flags) override {
    corpus_.declare_sameness(flags);
    flags.text("--duplicates", "PATH", "List the records left out, each with the one it repeats",
               duplicates_path_);
    corpus_.declare_spill(flags);
    options_.declare_input(flags);
    options_.declare_output(flags);
    options_.declare_solver(flags);
    options_.declare_timeout(flags);
    options_.declare_run(flags);
  }

  std::string examples() const override {
    return "  bitdoku dedupe train.csv -o distinct.csv --duplicates repeats.csv\n"
           "  zcat huge.txt.gz | bitdoku dedupe --by solution --memory 256M > distinct.txt";
  }

  int run() override {
    if (duplicates_path_ == "-" && (options_.output_path.empty() || options_.output_path == "-")) {
      throw Error("with --duplicates -, send the records that are kept to a file with -o");
    }
    Run run(options_);
    run.add_copies(options_.output_path, is_first_of_class);
    if (!duplicates_path_.empty()) run.add_table(match_table(), duplicates_path_);

    MatchRowsJob duplicates;
    execute_with_matches(run, options_, corpus_, MatchWith::kEarlierRecords, duplicates);
    run.report.findings.emplace_back("duplicate", duplicates.rows());
    run.report.remark = fmt::format("{} kept, {} duplicate",
                                    with_commas(run.report.totals.records - duplicates.rows()),
                                    with_commas(duplicates.rows()));
    return run.finish();
  }

 private:
  CommonOptions options_;
  CorpusOptions corpus_;
  std::string duplicates_path_;
};

}  // namespace

std::unique_ptr<Command> make_dedupe_command() { return std::make_unique<DedupeCommand>(); }

}  // namespace bitdoku::cli
