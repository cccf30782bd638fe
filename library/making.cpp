// Making puzzles, and describing them.
#include "operations/analyze.hpp"
#include "operations/generate.hpp"
#include "operations/jobs/analyze_job.hpp"
#include "operations/minimize.hpp"
#include "operations/run/er_words.hpp"
#include "operations/run/words.hpp"
#include "requests.hpp"

namespace bitdoku::library {
namespace {

ops::AnalyzeRequest analyze_request(const Settings& settings, std::vector<std::string> columns) {
  auto request = request_of<ops::AnalyzeRequest>(settings);
  request.write.columns = std::move(columns);
  return request;
}

Analysis analysis_of(const Batch& batch, std::size_t record) {
  Analysis analysis{verdict_of(batch.statuses[record])};
  const engine::Description* description = ops::AnalyzeJob::description_of(batch, record);
  if (description == nullptr) return analysis;
  analysis.clues = count_clues(batch.puzzles[record]);
  analysis.symmetry = name_of(engine::symmetry_of(batch.puzzles[record]));
  analysis.is_minimal = description->minimal;
  if (description->rating) {
    analysis.rating = description->rating->level();
    analysis.technique = name_of(description->rating->technique);
  }
  return analysis;
}

Canonical canonical_of(const Batch& batch, std::size_t record) {
  const engine::Description* description = ops::AnalyzeJob::description_of(batch, record);
  if (description == nullptr || !description->minimal_form) return {};
  return {description->minimal_form->minlex,
          static_cast<std::uint64_t>(description->minimal_form->automorphisms)};
}

}  // namespace
}  // namespace bitdoku::library

namespace bitdoku {
inline namespace v1 {

std::vector<Made> generate(std::uint64_t count, const Recipe& recipe, const Settings& settings) {
  auto request = library::request_of<ops::GenerateRequest>(settings);
  request.count = count;
  request.puzzles = {.seed = recipe.seed,
                     .symmetry = static_cast<engine::Symmetry>(
                         ops::parse_choice(recipe.symmetry, engine::kSymmetryNames)),
                     .clues = {recipe.min_clues, recipe.max_clues},
                     .rating = {recipe.min_rating, recipe.max_rating},
                     .er = ops::parse_er_or_grade(recipe.er, recipe.grade)};
  std::vector<Made> made;
  ops::MemoryStorage storage(
      {}, ops::visit_batches(ops::Order::kInput, [&](const Batch& batch) {
        for (std::size_t record = 0; record < batch.size(); ++record) {
          made.push_back({batch.puzzles[record], batch.solutions[record], Verdict::kUnique});
        }
      }));
  ops::generate(request, {storage});
  return made;
}

std::vector<Made> minimize_all(std::span<const Board> puzzles, std::uint64_t seed,
                               const Settings& settings) {
  auto request = library::request_of<ops::MinimizeRequest>(settings);
  request.seed = seed;
  return library::map_puzzles(
      ops::minimize, request, puzzles, [](const Batch& batch, std::size_t record) {
        const Grid* puzzle = ops::minimized_puzzle(batch, record);
        if (puzzle == nullptr) return Made{.verdict = library::verdict_of(batch.statuses[record])};
        return Made{*puzzle, batch.solutions[record], Verdict::kUnique};
      });
}

std::vector<Analysis> analyze_all(std::span<const Board> puzzles, const Settings& settings) {
  return library::map_puzzles(ops::analyze,
                              library::analyze_request(settings, {"status", "minimal", "rating"}),
                              puzzles, library::analysis_of);
}

std::vector<Canonical> canonical_forms(std::span<const Board> puzzles, const Settings& settings) {
  return library::map_puzzles(ops::analyze, library::analyze_request(settings, {"minlex"}), puzzles,
                              library::canonical_of);
}

}  // namespace v1
}  // namespace bitdoku
