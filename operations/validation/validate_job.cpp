#include "operations/validation/validate_job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "solvers/conflict.hpp"
#include "validation/divergence.hpp"
#include "validation/stored_solution.hpp"

namespace bitdoku::ops {
namespace {

using CellSpan = std::span<const std::uint8_t>;

// A record that is not malformed, whichever list holds it.
struct RecordCells {
  CellSpan givens;
  CellSpan stored;
  CellSpan solution;
};

RecordCells cells_of(const Batch& batch, std::size_t record) {
  if (batch.kinds[record] == RecordKind::kGeneral) {
    const GeneralRecord& general = batch.general_record(record);
    return {general.puzzle.givens, general.stored, general.solution};
  }
  return {batch.puzzles[record], batch.stored.empty() ? CellSpan() : batch.stored[record],
          batch.solutions[record]};
}

int clues_of(const Batch& batch, std::size_t record) {
  if (batch.kinds[record] == RecordKind::kClassic) return count_clues(batch.puzzles[record]);
  const Puzzle& puzzle = batch.general_record(record).puzzle;
  int clues = 0;
  for (int cell = 0; cell < puzzle.rules.shape.cells(); ++cell) {
    clues += std::has_single_bit(puzzle.allowed(cell)) ? 1 : 0;
  }
  return clues;
}

// For a status that is a problem in itself.
engine::Finding problem_finding(const Batch& batch, std::uint32_t record) {
  engine::Finding finding = {record, engine::FindingKind::kMalformed,
                             describe_problem(batch, record)};
  const Status status = batch.statuses[record];
  if (status == Status::kUnsolvable) finding.kind = engine::FindingKind::kUnsolvable;
  if (status == Status::kUndecided) finding.kind = engine::FindingKind::kUndecided;
  if (status == Status::kConflict) {
    const Puzzle puzzle = puzzle_of(batch, record);
    finding.kind = engine::FindingKind::kConflict;
    finding.cells =
        engine::find_breach(puzzle.rules, puzzle.givens, notation_of(batch, record))->cells;
  }
  return finding;
}

std::optional<engine::Finding> stored_solution_finding(const Batch& batch, std::uint32_t record) {
  switch (batch.stored_kinds[record]) {
    case StoredKind::kMissing:
      return engine::Finding{record, engine::FindingKind::kSolutionMissing,
                             "the record has no solution"};
    case StoredKind::kMalformed:
      return engine::Finding{record, engine::FindingKind::kSolutionMalformed,
                             std::string(remark_on(batch.stored_causes, record))};
    case StoredKind::kGrid: break;
  }
  auto finding = engine::judge_stored_solution(puzzle_of(batch, record), notation_of(batch, record),
                                               cells_of(batch, record).stored);
  if (finding) finding->record = record;
  return finding;
}

// Against the smallest solution, for a stored one that is not valid.
void score_cells(const RecordCells& cells, engine::Accuracy& accuracy) {
  for (std::size_t cell = 0; cell < cells.stored.size(); ++cell) {
    if (cells.stored[cell] != cells.solution[cell]) continue;
    ++accuracy.right_cells;
    if (cells.givens[cell] == 0) ++accuracy.right_blank_cells;
  }
}

void check_stored_solution(const Batch& batch, std::uint32_t record, int clues, Validation& found) {
  const StoredKind kind = batch.stored_kinds[record];
  if (kind == StoredKind::kMissing && !batch.origin->has_stored_solutions) return;

  const bool is_classic = batch.kinds[record] == RecordKind::kClassic;
  const bool is_solved = has_solution(batch.statuses[record]);
  const bool is_ours = is_classic && is_solved && kind == StoredKind::kGrid &&
                       std::memcmp(&batch.stored[record], &batch.solutions[record], kCells) == 0;
  bool is_valid = true;
  if (!is_ours) {
    if (auto finding = stored_solution_finding(batch, record)) {
      found.findings.push_back(std::move(*finding));
      is_valid = false;
    }
  }
  if (!is_solved) return;

  engine::Accuracy& accuracy = found.totals.accuracy;
  const std::size_t cells = is_classic ? kCells : cells_of(batch, record).givens.size();
  ++accuracy.solutions;
  accuracy.cells += cells;
  accuracy.blank_cells += cells - clues;
  if (is_valid) {
    ++accuracy.valid_solutions;
    accuracy.right_cells += cells;
    accuracy.right_blank_cells += cells - clues;
  } else if (kind == StoredKind::kGrid) {
    score_cells(cells_of(batch, record), accuracy);
  }
}

void check_record(const Batch& batch, std::uint32_t record, Validation& found) {
  const Status status = batch.statuses[record];
  if (!has_solution(status)) found.findings.push_back(problem_finding(batch, record));
  if (status == Status::kMalformed) return;

  const int clues = clues_of(batch, record);
  found.totals.count_clues(clues);
  if (batch.stored_kinds.empty()) return;

  // Where no solution exists, it is no further news that the stored one is wrong.
  if (has_solution(status) || status == Status::kUndecided) {
    check_stored_solution(batch, record, clues, found);
  }
  const std::int32_t stated = batch.stated_clues[record];
  if (stated != Records::kNoStatedClues && stated != clues) {
    found.findings.push_back({record, engine::FindingKind::kClueCount,
                              fmt::format("the record says {} clues but has {}", stated, clues)});
  }
}

void check_record_count(const Batch& batch, std::vector<engine::Finding>& findings) {
  if (!batch.ends_input || !batch.origin->stated_records) return;
  const std::uint64_t stated = *batch.origin->stated_records;
  const std::uint64_t records = batch.first_record - 1 + batch.size();
  if (stated == records) return;
  findings.push_back(
      {Batch::kNoRecord, engine::FindingKind::kRecordCount,
       fmt::format("the count line says {} records but there are {}", stated, records)});
}

engine::Finding multiple_finding(std::uint32_t record, std::optional<int> cell, int side) {
  if (!cell) return {record, engine::FindingKind::kMultiple, "there are several solutions"};
  return {record,
          engine::FindingKind::kMultiple,
          "the two smallest solutions first differ at " + cell_name(*cell, side),
          {*cell}};
}

}  // namespace

ValidateJob::ValidateJob(const ValidateOptions& options)
    : options_(options),
      solver_(options.solver, {2, Wanted::kSmallestSolution, options.timeout_seconds}) {}

bool ValidateJob::has_slow_records() const { return std::ranges::any_of(checks_, &Check::is_slow); }

bool ValidateJob::has_ordered_step() const {
  return std::any_of(checks_.begin(), checks_.end(),
                     [](const auto& check) { return check->is_ordered(); });
}

void ValidateJob::run(Batch& batch) {
  solver_.run(batch);
  auto& found = batch.state<Validation>();
  found.findings.clear();
  found.totals = {};

  std::vector<std::uint32_t> multiples;
  for (std::uint32_t record = 0; record < batch.size(); ++record) {
    check_record(batch, record, found);
    if (batch.statuses[record] == Status::kMultiple) multiples.push_back(record);
  }
  if (options_.allowed[index_of(engine::FindingKind::kMultiple)]) {
    found.totals.allowed[index_of(engine::FindingKind::kMultiple)] = multiples.size();
  } else {
    describe_multiples(batch, multiples, found.findings);
  }
  if (options_.checks_record_count) check_record_count(batch, found.findings);

  run_checks(batch, false);
  if (!has_ordered_step()) conclude(batch);
}

void ValidateJob::run_in_order(Batch& batch) {
  run_checks(batch, true);
  conclude(batch);
}

void ValidateJob::run_checks(Batch& batch, bool ordered) {
  for (const auto& check : checks_) {
    if (check->is_ordered() == ordered) check->run(batch, batch.state<Validation>().findings);
  }
}

void ValidateJob::describe_multiples(const Batch& batch, const std::vector<std::uint32_t>& records,
                                     std::vector<engine::Finding>& findings) {
  const std::size_t first = findings.size();
  findings.resize(first + records.size());
  slicer_.run(records.size(), [&](std::size_t begin, std::size_t end) {
    std::vector<Grid> grids;
    std::vector<Grid> grid_solutions;
    std::vector<Puzzle> others;
    std::vector<Cells> other_solutions;
    for (std::size_t index = begin; index < end; ++index) {
      const std::uint32_t record = records[index];
      if (batch.kinds[record] == RecordKind::kClassic) {
        grids.push_back(batch.puzzles[record]);
        grid_solutions.push_back(batch.solutions[record]);
      } else {
        others.push_back(batch.general_record(record).puzzle);
        other_solutions.push_back(batch.general_record(record).solution);
      }
    }
    engine::Solver& solver = solver_.local_solver();
    const double timeout = options_.timeout_seconds;
    const auto in_grids = engine::find_divergences(solver, grids, grid_solutions, timeout);
    const auto in_others = engine::find_divergences(solver, others, other_solutions, timeout);

    for (std::size_t index = begin, grid = 0, other = 0; index < end; ++index) {
      const std::uint32_t record = records[index];
      if (batch.kinds[record] == RecordKind::kClassic) {
        findings[first + index] = multiple_finding(record, in_grids[grid++], kSide);
      } else {
        findings[first + index] =
            multiple_finding(record, in_others[other], others[other].rules.shape.side);
        ++other;
      }
    }
  });
}

void ValidateJob::conclude(Batch& batch) const {
  auto& found = batch.state<Validation>();
  const auto is_allowed = [&](const engine::Finding& finding) {
    return options_.allowed[index_of(finding.kind)];
  };
  for (const engine::Finding& finding : found.findings) {
    ++(is_allowed(finding) ? found.totals.allowed : found.totals.findings)[index_of(finding.kind)];
  }
  std::erase_if(found.findings, is_allowed);
  std::sort(found.findings.begin(), found.findings.end(),
            [](const engine::Finding& one, const engine::Finding& other) {
              return std::pair(one.record, one.kind) < std::pair(other.record, other.kind);
            });

  batch.has_own_rows = true;
  found.is_rejected.assign(batch.size(), false);
  for (const engine::Finding& finding : found.findings) {
    batch.row_records.push_back(finding.record);
    if (finding.record == Batch::kNoRecord || found.is_rejected[finding.record]) continue;
    found.is_rejected[finding.record] = true;
    ++found.totals.rejected_records;
  }
}

std::uint64_t line_of(const Batch& batch, const engine::Finding& finding) {
  return finding.record == Batch::kNoRecord ? batch.origin->stated_records_line
                                            : batch.line_of(finding.record);
}

}  // namespace bitdoku::ops
