#include "bitdoku/bitdoku.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.hpp"
#include "formats/columns/column_source.hpp"
#include "formats/file_source.hpp"
#include "jobs/validate_job.hpp"
#include "pipeline/pipeline.hpp"
#include "shim.hpp"
#include "solvers/conflict.hpp"
#include "writers/columns.hpp"

namespace bitdoku {
namespace {
using namespace ops;

constexpr int kMostThreads = 1024;

// The public enum is a promise and ours is not, so they are two types.
constexpr Verdict verdict_of(Status status) { return static_cast<Verdict>(status); }
static_assert(verdict_of(Status::kUnique) == Verdict::kUnique &&
              verdict_of(Status::kMultiple) == Verdict::kMultiple &&
              verdict_of(Status::kSolved) == Verdict::kSolved &&
              verdict_of(Status::kUnsolvable) == Verdict::kUnsolvable &&
              verdict_of(Status::kConflict) == Verdict::kConflict &&
              verdict_of(Status::kMalformed) == Verdict::kMalformed &&
              verdict_of(Status::kUndecided) == Verdict::kUndecided && kStatusNames.size() == 7);

double timeout_of(const Settings& settings) {
  if (std::isfinite(settings.timeout_seconds) && settings.timeout_seconds >= 0) {
    return settings.timeout_seconds;
  }
  throw Error("timeout_seconds must be a number from 0 up");
}

Goal solving_goal(const Settings& settings) {
  return settings.proves_unique ? Goal{2, Wanted::kSmallestSolution, timeout_of(settings)}
                                : Goal{1, Wanted::kAnySolution, timeout_of(settings)};
}

Goal counting_goal(const Settings& settings) {
  const std::uint64_t limit = settings.count_limit == 0 ? kNoLimit : settings.count_limit;
  return {limit, Wanted::kCountOnly, timeout_of(settings)};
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
Status search_one(const Grid& puzzle, const Goal& goal, Outcome& outcome,
                  std::span<Grid> solution) {
  if (*std::max_element(puzzle.begin(), puzzle.end()) > kSide) return Status::kMalformed;
  if (has_clash(puzzle)) return Status::kConflict;
  thread_local Solver solver({});
  solver.solve(std::span(&puzzle, 1), goal, std::span(&outcome, 1), solution);
  return status_of(outcome, goal.limit);
}

using BatchVisitor = std::function<void(const Batch&)>;

class VisitingSink : public Sink {
 public:
  VisitingSink(BatchVisitor visit, bool is_ordered)
      : visit_(std::move(visit)), is_ordered_(is_ordered) {}

  void format(const Batch& batch, Bytes& /*out*/) const override {
    if (!is_ordered_) visit_(batch);
  }
  void write(const Batch& batch, const Bytes& /*formatted*/) override {
    if (is_ordered_) visit_(batch);
  }

 private:
  BatchVisitor visit_;
  bool is_ordered_;
};

std::uint64_t run(Source& source, Job& job, VisitingSink sink, const Settings& settings) {
  if (settings.threads < 0 || settings.threads > kMostThreads) {
    throw Error("threads must be from 0 to " + std::to_string(kMostThreads));
  }
  const std::array<Sink*, 1> sinks = {&sink};
  return run_pipeline(source, job, sinks, {.threads = settings.threads}).records;
}

std::unique_ptr<Source> open_spans(std::span<const Grid> puzzles,
                                   std::span<const Grid> solutions = {}) {
  std::optional<Chunk> chunk = Chunk{.rows = puzzles.size(), .puzzles = {.items = puzzles.data()}};
  if (!solutions.empty()) chunk->solutions = {.items = solutions.data()};
  return open_columns({.name = "puzzles",
                       .has_solutions = !solutions.empty(),
                       .next_chunk = [chunk]() mutable { return std::exchange(chunk, {}); }},
                      {.reads_stored = !solutions.empty()});
}

std::unique_ptr<Source> open_file(const std::string& path, const Settings& settings,
                                  bool reads_stored) {
  return open_inputs({path}, {.format = settings.format,
                              .puzzle_field = settings.puzzle_field,
                              .solution_field = settings.solution_field,
                              .reads_stored = reads_stored});
}

template <class Result, class ResultOf>
std::vector<Result> search_all(std::span<const Grid> puzzles, const Goal& goal,
                               const Settings& settings, ResultOf result_of) {
  std::vector<Result> results(puzzles.size());
  const auto store = [&](const Batch& batch) {
    for (std::size_t record = 0; record < batch.size(); ++record) {
      results[batch.first_ordinal + record] = result_of(batch, record);
    }
  };
  SolveJob job({}, goal);
  run(*open_spans(puzzles), job, {store, false}, settings);
  return results;
}

std::uint64_t search_file(const std::string& path, const Goal& goal, const Settings& settings,
                          const std::function<void(const FileRecord&)>& visit) {
  const auto spell = [](const Column& column, const Batch& batch, std::size_t record) {
    Value value;
    column.fill(batch, record, std::span(&value, 1));
    return value.to_string('.');
  };
  const auto visit_records = [&, puzzles = puzzle_column(),
                              solutions = solution_column()](const Batch& batch) {
    for (std::size_t record = 0; record < batch.size(); ++record) {
      const Counted counted = counted_of(batch.statuses[record], batch.outcomes[record], goal);
      visit({batch.first_ordinal + record, batch.line_of(record), spell(puzzles, batch, record),
             goal.wanted == Wanted::kCountOnly ? "" : spell(solutions, batch, record),
             counted.count, counted.is_exact, counted.verdict, describe_problem(batch, record)});
    }
  };
  SolveJob job({}, goal);
  return run(*open_file(path, settings, false), job, {visit_records, true}, settings);
}

std::uint64_t find_flaws(Source& source, const Settings& settings,
                         const std::function<void(const Flaw&)>& visit) {
  const auto visit_findings = [&](const Batch& batch) {
    for (const Finding& finding : ValidateJob::results(batch).findings) {
      const std::size_t record = std::min<std::size_t>(finding.record, batch.size());
      visit({batch.first_ordinal + record, line_of(batch, finding),
             std::string(name_of(finding.kind)), finding.detail});
    }
  };
  ValidateJob job({.timeout_seconds = timeout_of(settings)});
  return run(source, job, {visit_findings, true}, settings);
}

Settings on_one_thread(Settings settings) {
  settings.threads = 1;
  return settings;
}

}  // namespace

inline namespace v1 {

std::string_view version() { return BITDOKU_VERSION; }

std::string_view verdict_name(Verdict verdict) {
  return kStatusNames.at(static_cast<std::size_t>(verdict));
}

Board parse_board(std::string_view text) { return grid_from_string(text); }
std::string format_board(const Board& board) { return to_string(board); }

Solved solve(const Board& puzzle, const Settings& settings) {
  Outcome outcome{};
  Grid solution{};
  const Status status = search_one(puzzle, solving_goal(settings), outcome, {&solution, 1});
  return solved_of(status, solution);
}

Counted count(const Board& puzzle, const Settings& settings) {
  const Goal goal = counting_goal(settings);
  Outcome outcome{};
  const Status status = search_one(puzzle, goal, outcome, {});
  return counted_of(status, outcome, goal);
}

std::vector<Flaw> check(const Board& puzzle, const Settings& settings) {
  return check_all({&puzzle, 1}, {}, on_one_thread(settings));
}

std::vector<Flaw> check(const Board& puzzle, const Board& solution, const Settings& settings) {
  return check_all({&puzzle, 1}, {&solution, 1}, on_one_thread(settings));
}

std::vector<Solved> solve_all(std::span<const Board> puzzles, const Settings& settings) {
  return search_all<Solved>(puzzles, solving_goal(settings), settings,
                            [](const Batch& batch, std::size_t record) {
                              return solved_of(batch.statuses[record], batch.solutions[record]);
                            });
}

std::vector<Counted> count_all(std::span<const Board> puzzles, const Settings& settings) {
  const Goal goal = counting_goal(settings);
  return search_all<Counted>(puzzles, goal, settings, [&](const Batch& batch, std::size_t record) {
    return counted_of(batch.statuses[record], batch.outcomes[record], goal);
  });
}

std::vector<Flaw> check_all(std::span<const Board> puzzles, std::span<const Board> solutions,
                            const Settings& settings) {
  if (!solutions.empty() && solutions.size() != puzzles.size()) {
    throw Error("give a solution for each puzzle, or none");
  }
  std::vector<Flaw> flaws;
  find_flaws(*open_spans(puzzles, solutions), settings,
             [&](const Flaw& flaw) { flaws.push_back(flaw); });
  return flaws;
}

std::uint64_t solve_file(const std::string& path,
                         const std::function<void(const FileRecord&)>& visit,
                         const Settings& settings) {
  return search_file(path, solving_goal(settings), settings, visit);
}

std::uint64_t count_file(const std::string& path,
                         const std::function<void(const FileRecord&)>& visit,
                         const Settings& settings) {
  return search_file(path, counting_goal(settings), settings, visit);
}

std::uint64_t check_file(const std::string& path, const std::function<void(const Flaw&)>& visit,
                         const Settings& settings) {
  return find_flaws(*open_file(path, settings, true), settings, visit);
}

}  // namespace v1
}  // namespace bitdoku
