// Solving, counting and checking.
#include <algorithm>

#include "core/error.hpp"
#include "operations/count.hpp"
#include "operations/solve.hpp"
#include "operations/validate.hpp"
#include "operations/validation/validate_job.hpp"
#include "requests.hpp"
#include "solvers/conflict.hpp"

namespace bitdoku::library {
namespace {

ops::SolveRequest solve_request(const Settings& settings) {
  auto request = request_of<ops::SolveRequest>(settings);
  if (!settings.proves_unique) request.solutions = ops::SolveRequest::Solutions::kFirst;
  return request;
}

ops::CountRequest count_request(const Settings& settings) {
  auto request = request_of<ops::CountRequest>(settings);
  request.limit = settings.count_limit == 0 ? kNoLimit : settings.count_limit;
  return request;
}

Solved solved_of(Status status, const Grid& solution) {
  return {has_solution(status) ? solution : Grid{}, verdict_of(status)};
}

Counted counted_of(Status status, const Outcome& outcome, const Goal& goal) {
  const bool is_exact =
      status != Status::kMalformed && !outcome.timed_out && outcome.count < goal.limit;
  return {outcome.count, is_exact, verdict_of(status)};
}

// Setting up a pipeline would take far longer than most searches.
template <class OwnRequest>
Status search_one(const Grid& puzzle, OwnRequest& request, Outcome& outcome,
                  std::span<Grid> solution) {
  request.pipeline.threads = 1;
  request.check();
  const Goal goal = request.goal();
  if (*std::max_element(puzzle.begin(), puzzle.end()) > kSide) return Status::kMalformed;
  if (engine::has_clash(puzzle)) return Status::kConflict;
  thread_local engine::Solver solver({});
  solver.solve(std::span(&puzzle, 1), goal, std::span(&outcome, 1), solution);
  return ops::status_of(outcome, goal.limit);
}

template <class Operation, class OwnRequest>
std::uint64_t run_on_file(Operation operation, OwnRequest request, const std::string& path,
                          const Settings& settings, std::function<void(const Batch&)> visit) {
  request.files = {path};
  request.read = {.format = settings.format,
                  .puzzle_field = settings.puzzle_field,
                  .solution_field = settings.solution_field};
  ops::MemoryStorage storage({}, ops::visit_batches(ops::Order::kInput, std::move(visit)));
  return operation(request, {storage}).totals.records;
}

auto record_visitor(const Goal& goal, const std::function<void(const FileRecord&)>& visit) {
  const auto spell = [](const io::Column& column, const Batch& batch, std::size_t record) {
    io::Value value;
    column.fill(batch, record, std::span(&value, 1));
    return value.to_string('.');
  };
  return [spell, goal, &visit, puzzles = io::puzzle_column(),
          solutions = io::solution_column()](const Batch& batch) {
    for (std::size_t record = 0; record < batch.size(); ++record) {
      const Counted counted = counted_of(batch.statuses[record], batch.outcomes[record], goal);
      visit({batch.first_ordinal + record, batch.line_of(record), spell(puzzles, batch, record),
             goal.wanted == Wanted::kCountOnly ? "" : spell(solutions, batch, record),
             counted.count, counted.is_exact, counted.verdict,
             ops::describe_problem(batch, record)});
    }
  };
}

auto finding_visitor(std::function<void(const Flaw&)> visit) {
  return [visit = std::move(visit)](const Batch& batch) {
    for (const engine::Finding& finding : ops::ValidateJob::results(batch).findings) {
      const std::size_t record = std::min<std::size_t>(finding.record, batch.size());
      visit({batch.first_ordinal + record, ops::line_of(batch, finding),
             std::string(name_of(finding.kind)), finding.detail});
    }
  };
}

std::vector<Flaw> flaws_of(ops::ValidateRequest request, std::span<const Board> puzzles,
                           std::span<const Board> solutions) {
  std::vector<Flaw> flaws;
  const auto keep = finding_visitor([&](const Flaw& flaw) { flaws.push_back(flaw); });
  ops::MemoryStorage storage =
      open_spans(request, puzzles, solutions, ops::visit_batches(ops::Order::kInput, keep));
  ops::validate(request, {storage});
  return flaws;
}

Settings on_one_thread(Settings settings) {
  settings.threads = 1;
  return settings;
}

}  // namespace
}  // namespace bitdoku::library

namespace bitdoku {
inline namespace v1 {

std::string_view version() { return ops::program_version(); }

std::string_view verdict_name(Verdict verdict) {
  return kStatusNames.at(static_cast<std::size_t>(verdict));
}

Board parse_board(std::string_view text) { return grid_from_string(text); }
std::string format_board(const Board& board) { return to_string(board); }

Solved solve(const Board& puzzle, const Settings& settings) {
  ops::SolveRequest request = library::solve_request(settings);
  Outcome outcome{};
  Grid solution{};
  const Status status = library::search_one(puzzle, request, outcome, {&solution, 1});
  return library::solved_of(status, solution);
}

Counted count(const Board& puzzle, const Settings& settings) {
  ops::CountRequest request = library::count_request(settings);
  Outcome outcome{};
  const Status status = library::search_one(puzzle, request, outcome, {});
  return library::counted_of(status, outcome, request.goal());
}

std::vector<Flaw> check(const Board& puzzle, const Settings& settings) {
  return check_all({&puzzle, 1}, {}, library::on_one_thread(settings));
}

std::vector<Flaw> check(const Board& puzzle, const Board& solution, const Settings& settings) {
  return check_all({&puzzle, 1}, {&solution, 1}, library::on_one_thread(settings));
}

std::vector<Solved> solve_all(std::span<const Board> puzzles, const Settings& settings) {
  return library::map_puzzles(ops::solve, library::solve_request(settings), puzzles,
                              [](const Batch& batch, std::size_t record) {
                                return library::solved_of(batch.statuses[record],
                                                          batch.solutions[record]);
                              });
}

std::vector<Counted> count_all(std::span<const Board> puzzles, const Settings& settings) {
  const ops::CountRequest request = library::count_request(settings);
  return library::map_puzzles(ops::count, request, puzzles,
                              [goal = request.goal()](const Batch& batch, std::size_t record) {
                                return library::counted_of(batch.statuses[record],
                                                           batch.outcomes[record], goal);
                              });
}

std::vector<Flaw> check_all(std::span<const Board> puzzles, std::span<const Board> solutions,
                            const Settings& settings) {
  if (!solutions.empty() && solutions.size() != puzzles.size()) {
    throw Error("give a solution for each puzzle, or none");
  }
  return library::flaws_of(library::request_of<ops::ValidateRequest>(settings), puzzles, solutions);
}

std::vector<Flaw> check_ratings(std::span<const Board> puzzles, std::span<const double> ratings,
                                const Settings& settings) {
  if (ratings.size() != puzzles.size()) throw Error("give a rating for each puzzle");
  auto request = library::request_of<ops::ValidateRequest>(settings);
  request.ratings = {.numbers = ratings, .tolerance = settings.rating_tolerance};
  return library::flaws_of(request, puzzles, {});
}

std::uint64_t solve_file(const std::string& path,
                         const std::function<void(const FileRecord&)>& visit,
                         const Settings& settings) {
  const ops::SolveRequest request = library::solve_request(settings);
  return library::run_on_file(ops::solve, request, path, settings,
                              library::record_visitor(request.goal(), visit));
}

std::uint64_t count_file(const std::string& path,
                         const std::function<void(const FileRecord&)>& visit,
                         const Settings& settings) {
  const ops::CountRequest request = library::count_request(settings);
  return library::run_on_file(ops::count, request, path, settings,
                              library::record_visitor(request.goal(), visit));
}

std::uint64_t check_file(const std::string& path, const std::function<void(const Flaw&)>& visit,
                         const Settings& settings) {
  auto request = library::request_of<ops::ValidateRequest>(settings);
  request.ratings = {.field = settings.rating_field, .tolerance = settings.rating_tolerance};
  return library::run_on_file(ops::validate, request, path, settings,
                              library::finding_visitor(visit));
}

}  // namespace v1
}  // namespace bitdoku
