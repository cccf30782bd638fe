#include <fmt/core.h>

#include "common/command.hpp"
#include "core/error.hpp"
#include "generate/pattern.hpp"
#include "operations/generate.hpp"
#include "operations/run/er_words.hpp"
#include "operations/run/words.hpp"

namespace bitdoku::cli {
namespace {

class GenerateCommand : public OperationCommand<ops::GenerateRequest> {
 public:
  void declare(Flags& flags) override {
    flags.integer("-n,--count", "How many puzzles (default 1)", request_.count, 0,
                  ops::GenerateRequest::kMostPuzzles);
    options_.declare_seed(flags, "The same seed gives the same puzzles", request_.puzzles.seed);
    flags.value("--box", "RxC", "Rows and columns of a box, up to 16 cells (default 3x3)",
                [this](const std::string& text) { request_.shape = ops::parse_box(text); });
    flags.enumeration("--variant", "NAME", "The rules", engine::kVariantNames, request_.variant);
    flags.enumeration("--symmetry", "NAME", "Of the givens", engine::kSymmetryNames,
                      request_.puzzles.symmetry);
    flags.value(
        "--clues", "MIN-MAX", "Number of givens; if MIN is over 26, puzzles are not minimal",
        [this](const std::string& text) { request_.puzzles.clues = ops::parse_clues(text); });
    flags.value(
        "--rating", "MIN-MAX", "As analyze gives it, by number (1 to 16) or technique",
        [this](const std::string& text) { request_.puzzles.rating = ops::parse_rating(text); });
    flags.value(
        "--er", "MIN-MAX", "Rating on the Sudoku Explainer scale, like 7.2, 5-8.9 or 9-",
        [this](const std::string& text) { request_.puzzles.er = ops::parse_er_range(text); });
    flags.value("--grade", "NAME", "The same by name: easy, medium, hard, diabolical or extreme",
                [this](const std::string& text) { request_.puzzles.er = ops::parse_grades(text); });
    flags.value("--pattern", "MASK", "81 cells: x or a digit for a given, . for a blank",
                [this](const std::string& text) {
                  request_.puzzles.pattern = engine::pattern_from_text(text);
                });
    flags.value("--attempts", "N",
                fmt::format("Climb or give up once N in a row miss (default {})",
                            request_.puzzles.patience),
                [this](const std::string& text) {
                  request_.attempts = ops::parse_integer(text, 1, kNoLimit);
                });
    options_.declare_table(flags);
    options_.declare_solver(flags);
    options_.declare_run(flags);
  }

  std::string examples() const override {
    return "  bitdoku generate -n 1000000 --seed 1 -o train.csv.zst\n"
           "  bitdoku generate --symmetry rotate180 --clues 30-34 --rating 1-2 --to grid\n"
           "  bitdoku generate -n 100 --grade diabolical --columns puzzle,er\n"
           "  bitdoku generate -n 10 --rating x-wing --to line\n"
           "  bitdoku generate -n 100 --box 2x3 --variant killer -o killers.jsonl";
  }

  void resolve(const Flags& flags) override {
    if (flags.is_given("--er") && flags.is_given("--grade")) {
      throw Error("--grade is a range of --er: give one or the other");
    }
  }

 private:
  Result execute(const ops::Context& context) override {
    return {ops::generate(request_, context)};
  }
};

}  // namespace

std::unique_ptr<Command> make_generate_command() { return std::make_unique<GenerateCommand>(); }

}  // namespace bitdoku::cli
