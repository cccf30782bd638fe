#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "commands/command.hpp"
#include "core/error.hpp"
#include "jobs/generate_job.hpp"
#include "progress.hpp"
#include "run.hpp"
#include "shim.hpp"
#include "writers/columns.hpp"

namespace bitdoku::cli {
namespace {

constexpr std::uint64_t kMostPuzzles = 1'000'000'000'000'000;

// Requests past these are met by about one attempt in ten thousand, or by far fewer.
constexpr int kFewestCommonClues = 21;
constexpr int kHardestCommonLevel = Rating{Technique::kTrial, 1}.level();

// "N" or "MIN-MAX", where `parse_end` gives the Range that one end stands for. A name may itself
// hold hyphens, so each is tried as the divider.
template <class ParseEnd>
std::optional<Range> parse_range(std::string_view text, ParseEnd parse_end) {
  if (const std::optional<Range> whole = parse_end(text)) return whole;
  for (std::size_t at = text.find('-'); at != std::string_view::npos; at = text.find('-', at + 1)) {
    const std::optional<Range> low = parse_end(text.substr(0, at));
    const std::optional<Range> high = parse_end(text.substr(at + 1));
    if (low && high) return Range{low->min, high->max};
  }
  return std::nullopt;
}

std::optional<Range> parse_number(std::string_view text, int most) {
  if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos) return {};
  const auto number = static_cast<int>(parse_integer(text, 0, most));
  return Range{number, number};
}

Range parse_clues(const std::string& text) {
  const auto range = parse_range(text, [](auto end) { return parse_number(end, kCells); });
  if (!range) throw Error(fmt::format("\"{}\" is not like 24 or 22-26", text));
  return *range;
}

std::optional<Range> parse_level(std::string_view text) {
  const auto* const name = std::find(kTechniqueNames.begin(), kTechniqueNames.end(), text);
  if (name == kTechniqueNames.end()) return parse_number(text, kHardestLevel);
  const auto level = static_cast<int>(name - kTechniqueNames.begin());
  return Range{level, text == name_of(Technique::kTrial) ? kHardestLevel : level};
}

Range parse_rating(const std::string& text) {
  if (const std::optional<Range> range = parse_range(text, parse_level)) return *range;
  std::string names;
  for (const std::string_view name : kTechniqueNames) names += fmt::format(", {}", name);
  throw Error(fmt::format("\"{}\" is not like 3, 1-2 or x-wing; the ratings from 0 up are{}", text,
                          names.substr(1)));
}

Table generated_table() {
  const Column clues = make_column("clues", [](const Row& row) {
    return Value::integer(count_clues(row.batch.puzzles[row.record]));
  });
  return {.columns = {puzzle_column(), solution_column(), status_column(), clues},
          .default_columns = {"puzzle", "solution"},
          .answer = puzzle_column()};
}

class GenerateCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.integer("-n,--count", "How many puzzles (default 1)", count_, 0, kMostPuzzles);
    flags.integer("--seed", "The same seed gives the same puzzles (default 0)", request_.seed);
    flags.enumeration("--symmetry", "NAME", "Of the givens", kSymmetryNames, request_.symmetry);
    flags.value("--clues", "MIN-MAX",
                "Number of givens; if MIN is over 26, puzzles are not minimal",
                [this](const std::string& text) { request_.clues = parse_clues(text); });
    flags.value("--rating", "MIN-MAX", "As analyze gives it, by number (1 to 16) or technique",
                [this](const std::string& text) { request_.rating = parse_rating(text); });
    flags.integer(
        "--attempts",
        fmt::format("Give up once N in a row miss the request (default {})", request_.patience),
        request_.patience, 1);
    options_.declare_table(flags);
    options_.declare_solver(flags);
    options_.declare_run(flags);
  }

  std::string examples() const override {
    return "  bitdoku generate -n 1000000 --seed 1 -o train.csv.zst\n"
           "  bitdoku generate --symmetry rotate180 --clues 30-34 --rating 1-2 --to grid\n"
           "  bitdoku generate -n 10 --rating x-wing --to line";
  }

  int run() override {
    GenerateJob job(request_, count_, options_.solver);
    Run run(options_);
    run.add_table(generated_table());
    const bool is_rare =
        request_.clues.max < kFewestCommonClues || request_.rating.min > kHardestCommonLevel;
    if (is_rare && !options_.is_quiet) {
      tell_user(fmt::format("such puzzles are very rare; making up to {} attempts for each",
                            with_commas(request_.patience)));
    }
    run.execute(job, job);
    return run.finish();
  }

 private:
  CommonOptions options_;
  PuzzleRequest request_;
  std::uint64_t count_ = 1;
};

}  // namespace

std::unique_ptr<Command> make_generate_command() { return std::make_unique<GenerateCommand>(); }

}  // namespace bitdoku::cli
