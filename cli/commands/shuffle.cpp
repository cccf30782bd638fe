#include "operations/shuffle.hpp"
#include "common/command.hpp"

namespace bitdoku::cli {
namespace {

class ShuffleCommand : public OperationCommand<ops::ShuffleRequest> {
 public:
  void declare(Flags& flags) override {
    flags.integer("--copies", "Isomorphs of each puzzle (default 1)", request_.copies, 1);
    options_.declare_seed(flags, "Another seed gives other isomorphs", request_.seed);
    options_.declare_all(flags);
  }

  std::string examples() const override {
    return "  bitdoku shuffle train.csv --copies 1000 --seed 1 -o augmented.csv.zst\n"
           "  bitdoku shuffle puzzles.txt --copies 3 --columns record,copy,puzzle";
  }

 private:
  Result execute(const ops::Context& context) override { return {ops::shuffle(request_, context)}; }
};

}  // namespace

std::unique_ptr<Command> make_shuffle_command() { return std::make_unique<ShuffleCommand>(); }

}  // namespace bitdoku::cli
