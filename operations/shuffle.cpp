#include "operations/shuffle.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "operations/jobs/shuffle_job.hpp"
#include "operations/run/run.hpp"

namespace bitdoku::ops {
namespace {

// The grid of a row's copy, where `original` would give that of its record.
Column shuffled(const Column& original, std::span<const std::uint8_t> ShuffleJob::Copy::* grid) {
  return {original.name, original.type,
          [=](const Batch& batch, std::size_t row, std::span<Value> values) {
            original.fill(batch, row, values);
            for (Value& value : values) {
              const ShuffleJob::Copy copy = ShuffleJob::copy_in_row(batch, row);
              if (copy.number != 0 && value.kind() != Value::Kind::kNone) {
                value = Value::cells(batch, batch.record_of_row(row), copy.*grid);
              }
              ++row;
            }
          }};
}

Table copy_table() {
  const Column puzzle = shuffled(puzzle_column(), &ShuffleJob::Copy::puzzle);
  const Column solution = shuffled(solution_column(), &ShuffleJob::Copy::solution);
  const Column copy = make_column("copy", ColumnType::kInteger, [](const Row& row) {
    const std::uint64_t number = ShuffleJob::copy_in_row(row.batch, row.index).number;
    return number == 0 ? Value() : Value::integer(number);
  });
  return {.columns = {puzzle, solution, status_column(), copy},
          .default_columns = {"puzzle", "solution"},
          .answer = puzzle,
          .moved_solution = solution};
}

}  // namespace

Summary shuffle(const ShuffleRequest& request, const Context& context) {
  if (request.copies == 0) throw Error("copies must be 1 or more");
  Run run(request, context);
  if (request.copies > 1) {  // only a batch's first page of rows is made in parallel
    run.prefer_batches_of(
        std::max<std::uint64_t>(1, ShuffleJob::kRowsPerPage * 3 / 4 / request.copies));
  }
  run.add_table(copy_table());
  ShuffleJob job(request.solver, request.timeout_seconds, request.copies, request.seed);
  Summary summary = run.execute(*run.open_inputs(/*reads_stored=*/true), job);

  if (const std::uint64_t wrong = job.wrong_stored_solutions()) {
    summary.findings.add("wrong-stored-solution", wrong);
    context.report({.kind = Diagnostic::Kind::kWrongStoredSolutions, .count = wrong});
  }
  if (const std::uint64_t unshuffled = job.unshuffled_records()) {
    context.report({.kind = Diagnostic::Kind::kNotShuffled, .count = unshuffled});
  }
  return summary;
}

}  // namespace bitdoku::ops
