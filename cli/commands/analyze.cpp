#include "operations/analyze.hpp"
#include "common/command.hpp"

namespace bitdoku::cli {
namespace {

class AnalyzeCommand : public OperationCommand<ops::AnalyzeRequest> {
 public:
  void declare(Flags& flags) override { options_.declare_all(flags); }

  std::string examples() const override {
    return "  bitdoku analyze puzzles.txt\n"
           "  bitdoku analyze puzzles.txt --columns puzzle,technique,rating,depth\n"
           "  bitdoku analyze puzzles.txt --columns puzzle,er,ep,ed,grade\n"
           "  bitdoku analyze puzzles.txt --columns solution,redundant\n"
           "  bitdoku analyze puzzles.txt --columns minlex,solution_minlex,automorphisms";
  }

 private:
  Result execute(const ops::Context& context) override { return {ops::analyze(request_, context)}; }
};

}  // namespace

std::unique_ptr<Command> make_analyze_command() { return std::make_unique<AnalyzeCommand>(); }

}  // namespace bitdoku::cli
