#include "operations/generate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "core/error.hpp"
#include "operations/jobs/generate_job.hpp"
#include "operations/run/run.hpp"
#include "operations/run/words.hpp"

namespace bitdoku::ops {
namespace {

// Requests past these are met by about one attempt in ten thousand, or by far fewer.
constexpr int kFewestCommonClues = 21;
constexpr int kHardestCommonLevel = engine::Rating{engine::Technique::kTrial, 1}.level();

// "N" or "MIN-MAX", where `parse_end` gives the Range that one end stands for. A name may itself
// hold hyphens, so each is tried as the divider.
template <class ParseEnd>
std::optional<engine::Range> parse_range(std::string_view text, ParseEnd parse_end) {
  if (const std::optional<engine::Range> whole = parse_end(text)) return whole;
  for (std::size_t at = text.find('-'); at != std::string_view::npos; at = text.find('-', at + 1)) {
    const std::optional<engine::Range> low = parse_end(text.substr(0, at));
    const std::optional<engine::Range> high = parse_end(text.substr(at + 1));
    if (low && high) return engine::Range{low->min, high->max};
  }
  return std::nullopt;
}

std::optional<engine::Range> parse_number(std::string_view text, int most) {
  if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos) return {};
  const auto number = static_cast<int>(parse_integer(text, 0, most));
  return engine::Range{number, number};
}

std::optional<engine::Range> parse_level(std::string_view text) {
  const auto* const name =
      std::find(engine::kTechniqueNames.begin(), engine::kTechniqueNames.end(), text);
  if (name == engine::kTechniqueNames.end()) return parse_number(text, engine::kHardestLevel);
  const auto level = static_cast<int>(name - engine::kTechniqueNames.begin());
  return engine::Range{level,
                       text == name_of(engine::Technique::kTrial) ? engine::kHardestLevel : level};
}

Table generated_table() {
  const Column clues = make_column("clues", ColumnType::kInteger, [](const Row& row) {
    return Value::integer(count_clues(row.batch.puzzles[row.record]));
  });
  return {.columns = {puzzle_column(), solution_column(), status_column(), clues},
          .default_columns = {"puzzle", "solution"},
          .answer = puzzle_column()};
}

}  // namespace

engine::Range parse_clues(std::string_view text) {
  const auto range = parse_range(text, [](auto end) { return parse_number(end, kCells); });
  if (!range) throw Error(fmt::format("\"{}\" is not like 24 or 22-26", text));
  return *range;
}

engine::Range parse_rating(std::string_view text) {
  if (const std::optional<engine::Range> range = parse_range(text, parse_level)) return *range;
  std::string names;
  for (const std::string_view name : engine::kTechniqueNames) names += fmt::format(", {}", name);
  throw Error(fmt::format("\"{}\" is not like 3, 1-2 or x-wing; the ratings from 0 up are{}", text,
                          names.substr(1)));
}

Summary generate(const GenerateRequest& request, const Context& context) {
  const engine::PuzzleRequest& puzzles = request.puzzles;
  GenerateJob job(puzzles, request.count, request.solver);
  Run run(request, context);
  run.add_table(generated_table());
  if (puzzles.clues.max < kFewestCommonClues || puzzles.rating.min > kHardestCommonLevel) {
    context.report({.kind = Diagnostic::Kind::kRareRequest, .count = puzzles.patience});
  }
  return run.execute(job, job);
}

}  // namespace bitdoku::ops
