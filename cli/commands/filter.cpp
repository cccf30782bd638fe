#include "operations/filter.hpp"

#include "common/command.hpp"

namespace bitdoku::cli {
namespace {

class FilterCommand : public OperationCommand<ops::FilterRequest> {
 public:
  void declare(Flags& flags) override {
    flags.texts("--where", "CONDITION",
                "On a column of analyze or a field, like 'clues<=18'; all must hold",
                request_.conditions);
    flags.texts("--in", "FILE", "Only puzzles that are in this file, or in another --in",
                request_.in_files);
    flags.texts("--not-in", "FILE", "Only puzzles that are not in this file",
                request_.not_in_files);
    declare_sameness(flags, request_.corpus.sameness);
    flags.text("--sort", "COLUMN", "Lowest first; equal records keep their order",
               request_.sort_column);
    flags.toggle("--reverse", "Sort the highest first", request_.is_reversed);
    declare_spill(flags, request_.corpus.spill);
    options_.declare_input(flags);
    options_.declare_records(flags);
    options_.declare_solver(flags);
    options_.declare_timeout(flags);
    options_.declare_run(flags);
  }

  std::string examples() const override {
    return "  bitdoku filter all.csv --where 'clues<=22' --where status=unique -o sparse.csv\n"
           "  bitdoku filter found.csv --not-in known.txt --sort rating --reverse\n"
           "  bitdoku filter a.csv b.json c.txt --to line -o merged.txt";
  }

 private:
  Result execute(const ops::Context& context) override {
    const ops::Summary summary = ops::filter(request_, context);
    return {summary, with_commas(summary.figures["kept_records"]) + " kept"};
  }
};

}  // namespace

std::unique_ptr<Command> make_filter_command() { return std::make_unique<FilterCommand>(); }

}  // namespace bitdoku::cli
