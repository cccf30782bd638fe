// The Sudoku Explainer scale.
#include "operations/analyze.hpp"
#include "operations/explain.hpp"
#include "operations/jobs/er_job.hpp"
#include "requests.hpp"

namespace bitdoku::library {
namespace {

Difficulty difficulty_of(Status status, const std::optional<engine::ErRating>& rating) {
  if (!rating) return {status == Status::kUnique ? Verdict::kUndecided : verdict_of(status)};
  return {Verdict::kUnique, rating->er / 10.0, rating->ep / 10.0, rating->ed / 10.0,
          name_of(engine::grade_of(rating->er))};
}

}  // namespace
}  // namespace bitdoku::library

namespace bitdoku {
inline namespace v1 {

std::vector<Difficulty> rate_all(std::span<const Board> puzzles, const Settings& settings) {
  auto request = library::request_of<ops::AnalyzeRequest>(settings);
  request.write.columns = {"er"};
  return library::map_puzzles(ops::analyze, request, puzzles, [](const Batch& batch, auto record) {
    return library::difficulty_of(batch.statuses[record], ops::ErJob::rating_of(batch, record));
  });
}

std::vector<Explanation> explain_all(std::span<const Board> puzzles, const Settings& settings) {
  auto request = library::request_of<ops::ExplainRequest>(settings);
  request.scale = ops::Scale::kEr;
  request.format = io::TableFormat::kJson;
  return library::map_puzzles(ops::explain, request, puzzles, [](const Batch& batch, auto record) {
    const ops::Explained& explained = ops::explanation_of(batch, record);
    return Explanation{library::difficulty_of(batch.statuses[record], explained.er_rating),
                       explained.steps};
  });
}

}  // namespace v1
}  // namespace bitdoku
