#include <array>

#include "common/command.hpp"
#include "operations/explain.hpp"

namespace bitdoku::cli {
namespace {

constexpr std::array<std::string_view, 3> kExplanationForms = {"text", "json", "jsonl"};

class ExplainCommand : public OperationCommand<ops::ExplainRequest> {
 public:
  void declare(Flags& flags) override {
    flags.enumeration("--scale", "NAME", "Our own rating (default), or Sudoku Explainer's",
                      ops::kScaleNames, request_.scale);
    options_.declare_input(flags);
    options_.declare_output(flags);
    flags.choice("--to", "FORMAT", "Default: by the extension of -o, else text", kExplanationForms,
                 [this](std::size_t index) {
                   constexpr std::array kFormats = {io::TableFormat::kLine, io::TableFormat::kJson,
                                                    io::TableFormat::kJsonLines};
                   request_.format = kFormats[index];
                 });
    options_.declare_solver(flags);
    options_.declare_timeout(flags);
    options_.declare_run(flags);
  }

  std::string examples() const override {
    return "  bitdoku explain "
           "....9.2...8........2945...35.19.3......521.........4.....28..5.4......6.....6.127\n"
           "  bitdoku explain puzzles.txt --scale er --to jsonl";
  }

 private:
  Result execute(const ops::Context& context) override { return {ops::explain(request_, context)}; }
};

}  // namespace

std::unique_ptr<Command> make_explain_command() { return std::make_unique<ExplainCommand>(); }

}  // namespace bitdoku::cli
