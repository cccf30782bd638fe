#include <fmt/core.h>

#include "common/command.hpp"
#include "core/error.hpp"
#include "operations/dedupe.hpp"

namespace bitdoku::cli {
namespace {

class DedupeCommand : public OperationCommand<ops::DedupeRequest> {
 public:
  void declare(Flags& flags) override {
    declare_sameness(flags, request_.corpus.sameness);
    flags.text("--duplicates", "PATH", "List the records left out, each with the one it repeats",
               request_.duplicates_path);
    declare_spill(flags, request_.corpus.spill);
    options_.declare_input(flags);
    options_.declare_records(flags);
    options_.declare_solver(flags);
    options_.declare_timeout(flags);
    options_.declare_run(flags);
  }

  std::string examples() const override {
    return "  bitdoku dedupe train.csv -o distinct.csv --duplicates repeats.csv\n"
           "  zcat huge.txt.gz | bitdoku dedupe --by solution --memory 256M > distinct.txt";
  }

  void resolve(const Flags& /*flags*/) override {
    if (request_.duplicates_path == "-" &&
        (request_.output_path.empty() || request_.output_path == "-")) {
      throw Error("with --duplicates -, send the records that are kept to a file with -o");
    }
  }

 private:
  Result execute(const ops::Context& context) override {
    const ops::Summary summary = ops::dedupe(request_, context);
    const std::uint64_t duplicates = summary.findings["duplicate"];
    return {summary,
            fmt::format("{} kept, {} duplicate", with_commas(summary.totals.records - duplicates),
                        with_commas(duplicates))};
  }
};

}  // namespace

std::unique_ptr<Command> make_dedupe_command() { return std::make_unique<DedupeCommand>(); }

}  // namespace bitdoku::cli
