#include <fmt/core.h>

#include "common/command.hpp"
#include "operations/overlap.hpp"

namespace bitdoku::cli {
namespace {

class OverlapCommand : public OperationCommand<ops::OverlapRequest> {
 public:
  void declare(Flags& flags) override {
    declare_sameness(flags, request_.corpus.sameness);
    declare_spill(flags, request_.corpus.spill);
    options_.declare_all(flags);
  }

  std::string examples() const override {
    return "  bitdoku overlap train.csv test.csv\n"
           "  cat train-*.txt | bitdoku overlap --by solution - validation.txt test.txt";
  }

 private:
  Result execute(const ops::Context& context) override {
    const ops::Summary summary = ops::overlap(request_, context);
    const std::string& first = request_.files.front();
    return {summary, fmt::format("{} also in {}", with_commas(summary.findings["overlap"]),
                                 first == "-" ? "<stdin>" : first)};
  }
};

}  // namespace

std::unique_ptr<Command> make_overlap_command() { return std::make_unique<OverlapCommand>(); }

}  // namespace bitdoku::cli
