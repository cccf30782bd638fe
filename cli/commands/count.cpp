#include "operations/count.hpp"
#include "common/command.hpp"

namespace bitdoku::cli {
namespace {

class CountCommand : public OperationCommand<ops::CountRequest> {
 public:
  void declare(Flags& flags) override {
    declare_limit(flags, "Stop counting at N", request_.limit);
    options_.declare_all(flags);
  }

  std::string examples() const override {
    return "  bitdoku count puzzles.txt\n"
           "  bitdoku count --limit 0 --timeout 10 --to line sparse.txt";
  }

 private:
  Result execute(const ops::Context& context) override { return {ops::count(request_, context)}; }
};

}  // namespace

std::unique_ptr<Command> make_count_command() { return std::make_unique<CountCommand>(); }

}  // namespace bitdoku::cli
