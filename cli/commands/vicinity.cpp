#include "operations/vicinity.hpp"

#include <fmt/core.h>

#include "common/command.hpp"

namespace bitdoku::cli {
namespace {

class VicinityCommand : public OperationCommand<ops::VicinityRequest> {
 public:
  void declare(Flags& flags) override {
    flags.integer("--off", "Givens to take off (default 1)", request_.move.off, 0, kCells);
    flags.integer("--on", "Givens to put on (default 1)", request_.move.on, 0, kCells);
    flags.toggle("--same-pattern", "Put them only in the cells just cleared",
                 request_.move.same_pattern);
    flags.integer("--rounds", "Search around the finds too, for N rounds in all (default 1)",
                  request_.rounds, 1);
    flags.toggle("--minimal", "Only minimal puzzles", request_.is_minimal);
    flags.texts("--where", "CONDITION", "On a column of analyze, like 'rating>=15'; all must hold",
                request_.conditions);
    flags.texts("--not-in", "FILE", "Leave out the classes of this file", request_.not_in_files);
    flags.integer("-n,--limit", "Stop after N finds", request_.most_finds, 1);
    flags.value("--time-limit", "SECONDS", "Stop after about this long",
                [this](const std::string& text) {
                  request_.most_seconds = ops::parse_positive_real(text);
                });
    flags.toggle("--resume", "Go on with the file of -o, from where the same search stopped",
                 request_.resumes);
    declare_spill(flags, request_.spill);
    options_.declare_all(flags);
    flags.reword("--output", "Write here, as the finds come; .gz and .zst compress");
  }

  std::string examples() const override {
    return "  bitdoku vicinity seeds.txt --off 2 --on 1 -o fewer.csv\n"
           "  bitdoku vicinity hard.txt --minimal --where 'rating>=15' --rounds 100 --time-limit "
           "60\n"
           "  bitdoku vicinity seeds.txt --off 2 --on 2 --not-in known.txt -o new.csv --resume";
  }

 private:
  Result execute(const ops::Context& context) override {
    const ops::Summary summary = ops::vicinity(request_, context);
    const bool is_complete = summary.figures["stopped_early"] == 0;
    return {summary, fmt::format("{} searched{}", counted(summary.figures["seeds"], "seed"),
                                 is_complete ? "" : ", up to the limit")};
  }
};

}  // namespace

std::unique_ptr<Command> make_vicinity_command() { return std::make_unique<VicinityCommand>(); }

}  // namespace bitdoku::cli
