#include "operations/minimize.hpp"
#include "common/command.hpp"

namespace bitdoku::cli {
namespace {

class MinimizeCommand : public OperationCommand<ops::MinimizeRequest> {
 public:
  void declare(Flags& flags) override {
    options_.declare_seed(flags, "Picks the order in which givens are tried", request_.seed);
    options_.declare_all(flags);
  }

  std::string examples() const override {
    return "  bitdoku minimize easy.csv -o minimal.csv\n"
           "  bitdoku minimize --seed 7 --columns original,puzzle,clues,status grids.txt";
  }

 private:
  Result execute(const ops::Context& context) override {
    return {ops::minimize(request_, context)};
  }
};

}  // namespace

std::unique_ptr<Command> make_minimize_command() { return std::make_unique<MinimizeCommand>(); }

}  // namespace bitdoku::cli
