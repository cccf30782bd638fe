#include "operations/jobs/shuffle_job.hpp"

#include <algorithm>

#include "canonical/any_size.hpp"
#include "canonical/isomorphism.hpp"
#include "canonical/solution_minlex.hpp"
#include "core/random.hpp"
#include "solvers/conflict.hpp"

namespace bitdoku::ops {
namespace {

struct Page {
  struct Row {
    std::uint64_t number;
    std::size_t begin;  // in `grids`, of the puzzle and then the solution
    std::size_t cells;  // of each
  };

  RawVector<Row> rows;
  Bytes grids;

  // Where the next page begins.
  std::size_t record = 0;
  std::uint64_t copies_made = 0;
};

bool has_isomorphs(const Batch& batch, std::size_t record) {
  const RecordKind kind = batch.kinds[record];
  if (kind != RecordKind::kGeneral) return kind == RecordKind::kClassic;
  return engine::has_isomorphs(batch.general_record(record).puzzle);
}

bool keeps(int given, int digit) { return digit != 0 && (given == 0 || given == digit); }

bool solves(const Puzzle& puzzle, const Cells& grid) {
  return std::ranges::equal(puzzle.givens, grid, keeps) &&
         !engine::find_breach(puzzle.rules, grid, {});
}

bool solves(const Grid& puzzle, const Grid& grid) {
  return engine::is_solution(grid) && std::equal(puzzle.begin(), puzzle.end(), grid.begin(), keeps);
}

}  // namespace

ShuffleJob::ShuffleJob(const engine::SolverChoice& choice, double timeout_seconds,
                       std::uint64_t copies, std::uint64_t seed)
    : solver_(choice, {2, Wanted::kSmallestSolution, timeout_seconds}),
      copies_(copies),
      seed_(seed) {}

void ShuffleJob::run(Batch& batch) {
  solver_.run(batch);
  adopt_stored_solutions(batch);
  unshuffled_records_ += std::ranges::count_if(batch.general, [](const GeneralRecord& general) {
    return !engine::has_isomorphs(general.puzzle);
  });

  auto& page = batch.state<Page>();
  page.record = page.copies_made = 0;
  batch.has_own_rows = true;
  next_rows(batch);
}

void ShuffleJob::adopt_stored_solutions(Batch& batch) {
  const auto adopt = [&](std::size_t record, const auto& puzzle, const auto& stored,
                         auto& solution) {
    const StoredKind kind = batch.stored_kinds[record];
    if (kind == StoredKind::kMissing) return;
    const bool is_unique = batch.statuses[record] == Status::kUnique;
    if (kind == StoredKind::kGrid && (is_unique ? stored == solution : solves(puzzle, stored))) {
      solution = stored;
    } else {
      ++wrong_stored_solutions_;
    }
  };
  if (batch.stored_kinds.empty()) return;
  for (std::size_t record = 0; record < batch.size(); ++record) {
    if (batch.kinds[record] != RecordKind::kClassic) continue;
    adopt(record, batch.puzzles[record], batch.stored[record], batch.solutions[record]);
  }
  for (GeneralRecord& general : batch.general) {
    if (!engine::has_isomorphs(general.puzzle)) continue;
    adopt(general.record, general.puzzle, general.stored, general.solution);
  }
}

bool ShuffleJob::next_rows(Batch& batch) {
  auto& page = batch.state<Page>();
  if (page.record == batch.size()) return false;
  page.rows.clear();
  page.grids.clear();
  batch.row_records.clear();
  std::size_t field_bytes = 0;
  while (page.record < batch.size() && page.rows.size() < kRowsPerPage &&
         page.grids.size() < kRowsPerPage * 2 * kCells && field_bytes < Batch::kFieldBytesInPage) {
    field_bytes += batch.field_bytes(page.record);
    const bool is_shuffled = has_isomorphs(batch, page.record);
    const std::size_t begin = page.grids.size();
    if (is_shuffled) add_copy(batch, page.record, ++page.copies_made, page.grids);
    batch.row_records.push_back(page.record);
    page.rows.push_back({page.copies_made, begin, (page.grids.size() - begin) / 2});
    if (!is_shuffled || page.copies_made == copies_) {
      ++page.record;
      page.copies_made = 0;
    }
  }
  return true;
}

// Each copy has its own stream, so it depends on neither the batch nor the number of copies. Where
// there is no solution, the puzzle fills its place.
void ShuffleJob::add_copy(const Batch& batch, std::size_t record, std::uint64_t number,
                          Bytes& grids) const {
  Random random(Random(seed_, batch.first_ordinal + record).next(), number);
  const auto add = [&](const auto& map, const auto& puzzle, const auto& solution) {
    for (const auto* grid : {&puzzle, has_solution(batch.statuses[record]) ? &solution : &puzzle}) {
      const auto image = map.apply(*grid);
      grids.append({reinterpret_cast<const char*>(image.data()), image.size()});
    }
  };
  if (batch.kinds[record] == RecordKind::kClassic) {
    add(engine::Isomorphism::random(random), batch.puzzles[record], batch.solutions[record]);
  } else {
    const GeneralRecord& general = batch.general_record(record);
    add(engine::Shuffle(general.puzzle.rules.shape, random), general.puzzle.givens,
        general.solution);
  }
}

ShuffleJob::Copy ShuffleJob::copy_in_row(const Batch& batch, std::size_t row) {
  const auto& page = batch.state<Page>();
  const auto [number, begin, cells] = page.rows[row];
  const auto* const puzzle = reinterpret_cast<const std::uint8_t*>(page.grids.data()) + begin;
  return {number, {puzzle, cells}, {puzzle + cells, cells}};
}

}  // namespace bitdoku::ops
