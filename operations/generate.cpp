#include "operations/generate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "cells/spelling.hpp"
#include "core/error.hpp"
#include "operations/columns/er_columns.hpp"
#include "operations/jobs/generate_job.hpp"
#include "operations/jobs/variant_job.hpp"
#include "operations/run/run.hpp"
#include "operations/run/words.hpp"
#include "rules/catalog.hpp"

namespace bitdoku::ops {
namespace {

// Requests past these are met by about one attempt in ten thousand, or by far fewer.
constexpr int kFewestCommonClues = 21;
constexpr int kHardestCommonLevel = engine::Rating{engine::Technique::kTrial, 1}.level();

constexpr engine::Range kUsualClues = {21, 28};
constexpr engine::Range kUsualCluesOfSymmetric = {24, 40};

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
    if (row.batch.general.empty())
      return Value::integer(count_clues(row.batch.puzzles[row.record]));
    const Cells& givens = row.batch.general_record(row.record).puzzle.givens;
    return Value::integer(givens.size() - std::ranges::count(givens, 0));
  });
  const Column rules = make_column("rules", ColumnType::kText, [](const Row& row) {
    static const std::string classic = engine::rules_as_json({});
    return Value::json(row.batch.general.empty() ? classic
                                                 : VariantJob::rules_of(row.batch, row.record));
  });
  Table table{.columns = {puzzle_column(), solution_column(), status_column(), clues, rules},
              .default_columns = {"puzzle", "solution"},
              .answer = puzzle_column()};
  for (const Column& column : er_columns()) table.columns.push_back(column);
  return table;
}

engine::VariantRequest variant_request_of(const GenerateRequest& request) {
  const engine::PuzzleRequest& puzzles = request.puzzles;
  if (puzzles.rating != engine::PuzzleRequest::kAnyRating ||
      puzzles.er != engine::PuzzleRequest().er || puzzles.pattern ||
      std::ranges::any_of(request.write.columns, is_er_column)) {
    throw Error(
        "ratings and patterns are for classic 9x9 puzzles, not for other sizes or variants");
  }
  engine::VariantRequest made = {request.shape, request.variant, puzzles.seed, puzzles.symmetry};
  if (puzzles.clues != engine::PuzzleRequest::kAnyClues) made.clues = puzzles.clues;
  made.patience = request.attempts;
  return made;
}

// The rules are written wherever the grid alone would be read as another puzzle.
Summary generate_variants(const GenerateRequest& request, const Context& context) {
  VariantJob job(variant_request_of(request), request.count, request.solver);
  const io::WriteOptions write = request.table_options(request.output_path);
  if (request.variant > engine::Variant::kDiagonal && write.format == io::TableFormat::kLine &&
      write.columns.empty()) {
    throw Error("a line has no room for this variant's clues: write CSV or JSON");
  }
  Table table = generated_table();
  if (request.variant != engine::Variant::kClassic ||
      request.shape != io::plain_spelling(request.shape.side, {}).rules.shape) {
    table.default_columns.emplace_back("rules");
  }
  Run run(request, context);
  run.prefer_batches_of(job.good_batch_size());
  run.add_table(table);
  return run.execute(job, job);
}

// Rates the records of a job that has none before its ordered step. Idle threads share the work.
class RatedJob : public Job {
 public:
  explicit RatedJob(Job& maker) : maker_(maker) {}

  void run(Batch& batch) override { maker_.run(batch); }
  bool has_ordered_step() const override { return true; }
  void run_in_order(Batch& batch) override {
    maker_.run_in_order(batch);
    rate_.run(batch);
  }

 private:
  Job& maker_;
  ErJob rate_{0};
};

void report_surprises(const engine::PuzzleRequest& puzzles, const Context& context) {
  const engine::Range clues = puzzles.clues;
  if (puzzles.pattern) return;
  if (clues.max < kFewestCommonClues || puzzles.rating.min > kHardestCommonLevel ||
      puzzles.er.least > engine::kHardestCommonEr) {
    context.report({.kind = Diagnostic::Kind::kRareRequest,
                    .subject = engine::patience_with_climbs(puzzles) > 0 ? "climbing" : "",
                    .count = engine::patience_with_attempts(puzzles)});
  }
  if (!puzzles.is_minimal() || clues == engine::PuzzleRequest::kAnyClues) return;
  const engine::Range usual =
      puzzles.symmetry == engine::Symmetry::kNone ? kUsualClues : kUsualCluesOfSymmetric;
  const bool misses_low_end =
      clues.min >= 17 && clues.min < usual.min - 1 && clues.max >= usual.min;
  if (misses_low_end || clues.max > usual.max + 2) {
    context.report({.kind = Diagnostic::Kind::kCollapsedRange,
                    .detail = fmt::format("{} to {}", usual.min, usual.max)});
  }
}

}  // namespace

engine::Range parse_clues(std::string_view text) {
  const auto range =
      parse_range(text, [](auto end) { return parse_number(end, kLargestSide * kLargestSide); });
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
  if (request.shape != Shape{} || request.variant != engine::Variant::kClassic) {
    return generate_variants(request, context);
  }
  engine::PuzzleRequest puzzles = request.puzzles;
  puzzles.patience = request.attempts.value_or(puzzles.patience);
  GenerateJob job(puzzles, request.count, request.solver);
  Run run(request, context);
  run.add_table(generated_table());
  report_surprises(puzzles, context);
  if (std::ranges::none_of(request.write.columns, is_er_column)) return run.execute(job, job);
  RatedJob rated(job);
  return run.execute(job, rated);
}

}  // namespace bitdoku::ops
