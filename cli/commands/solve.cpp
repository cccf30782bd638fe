#include "operations/solve.hpp"
#include "common/command.hpp"
#include "core/error.hpp"

namespace bitdoku::cli {
namespace {

class SolveCommand : public OperationCommand<ops::SolveRequest> {
 public:
  void declare(Flags& flags) override {
    flags.toggle("--first", "Stop at any one solution; do not prove it unique", stops_at_first_);
    flags.toggle("--all", "A row for each solution, ascending", lists_all_);
    declare_limit(flags, "With --all, only the N smallest", request_.limit);
    options_.declare_all(flags);
  }

  std::string examples() const override {
    return "  bitdoku solve puzzles.txt\n"
           "  bitdoku solve train.csv.gz --keep -o solved.jsonl.zst\n"
           "  bitdoku solve --to grid "
           "....9.2...8........2945...35.19.3......521.........4.....28..5.4......6.....6.127";
  }

  void resolve(const Flags& flags) override {
    if (stops_at_first_ && lists_all_) throw Error("give either --first or --all");
    if (flags.is_given("--limit") && !lists_all_)
      throw Error("--limit goes with --all, or with `bitdoku count`");
    if (stops_at_first_) request_.solutions = ops::SolveRequest::Solutions::kFirst;
    if (lists_all_) request_.solutions = ops::SolveRequest::Solutions::kAll;
  }

 private:
  Result execute(const ops::Context& context) override { return {ops::solve(request_, context)}; }

  bool stops_at_first_ = false;
  bool lists_all_ = false;
};

}  // namespace

std::unique_ptr<Command> make_solve_command() { return std::make_unique<SolveCommand>(); }

}  // namespace bitdoku::cli
