#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "commands/command.hpp"
#include "core/error.hpp"
#include "corpus_options.hpp"
#include "jobs/match_rows_job.hpp"
#include "progress.hpp"
#include "shim.hpp"

namespace bitdoku::cli {
namespace {

class OverlapCommand : public Command {
 public:
  void declare(Flags& flags) override {
    corpus_.declare_sameness(flags);
    corpus_.declare_spill(flags);
    options_.declare_all(flags);
  }

  std::string examples() const override {
    return "  bitdoku overlap train.csv test.csv\n"
           "  cat train-*.txt | bitdoku overlap --by solution - validation.txt test.txt";
  }

  int run() override {
    const std::vector<std::string>& files = options_.files;
    if (files.size() < 2) {
      throw Error("give two files: `bitdoku overlap A B` lists the records of B that are in A");
    }
    if (std::count(files.begin(), files.end(), "-") > 1) {
      throw Error("only one of the files can be standard input");
    }
    if (options_.write.keeps_fields) {
      throw Error("overlap has no --keep: its rows give the position of each record");
    }
    Run run(options_);
    run.add_table(match_table());

    MatchRowsJob shared;
    execute_with_matches(run, options_, corpus_, MatchWith::kFirstInput, shared);
    run.report.findings.emplace_back("overlap", shared.rows());
    run.report.remark = fmt::format("{} also in {}", with_commas(shared.rows()),
                                    files[0] == "-" ? "<stdin>" : files[0]);
    return run.finish(shared.rows() > 0);
  }

 private:
  CommonOptions options_;
  CorpusOptions corpus_;
};

}  // namespace

std::unique_ptr<Command> make_overlap_command() { return std::make_unique<OverlapCommand>(); }

}  // namespace bitdoku::cli
