#include "operations/jobs/shuffle_job.hpp"

#include <algorithm>

#include "canonical/isomorphism.hpp"
#include "canonical/solution_minlex.hpp"
#include "core/random.hpp"

namespace bitdoku::ops {
namespace {

struct Page {
  RawVector<ShuffleJob::Copy> rows;

  // Where the next page begins.
  std::size_t record = 0;
  std::uint64_t copies_made = 0;
};

bool solves(const Grid& puzzle, const Grid& grid) {
  const auto keeps = [](int given, int digit) { return given == 0 || given == digit; };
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
  unshuffled_records_ += batch.side.size();

  auto& page = batch.state<Page>();
  page.record = page.copies_made = 0;
  batch.has_own_rows = true;
  next_rows(batch);
}

void ShuffleJob::adopt_stored_solutions(Batch& batch) {
  for (std::size_t record = 0; record < batch.stored_kinds.size(); ++record) {
    const StoredKind kind = batch.stored_kinds[record];
    if (batch.kinds[record] != RecordKind::kClassic || kind == StoredKind::kMissing) continue;
    const Grid& stored = batch.stored[record];
    const bool is_unique = batch.statuses[record] == Status::kUnique;
    if (kind == StoredKind::kGrid &&
        (is_unique ? stored == batch.solutions[record] : solves(batch.puzzles[record], stored))) {
      batch.solutions[record] = stored;
    } else {
      ++wrong_stored_solutions_;
    }
  }
}

bool ShuffleJob::next_rows(Batch& batch) {
  auto& page = batch.state<Page>();
  if (page.record == batch.size()) return false;
  page.rows.clear();
  batch.row_records.clear();
  while (page.record < batch.size() && page.rows.size() < kRowsPerPage) {
    const bool is_classic = batch.kinds[page.record] == RecordKind::kClassic;
    batch.row_records.push_back(page.record);
    page.rows.push_back(is_classic ? make_copy(batch, page.record, ++page.copies_made) : Copy{});
    if (!is_classic || page.copies_made == copies_) {
      ++page.record;
      page.copies_made = 0;
    }
  }
  return true;
}

// Each copy has its own stream, so it depends on neither the batch nor the number of copies.
ShuffleJob::Copy ShuffleJob::make_copy(const Batch& batch, std::size_t record,
                                       std::uint64_t number) const {
  Random random(Random(seed_, batch.first_ordinal + record).next(), number);
  const engine::Isomorphism map = engine::Isomorphism::random(random);
  return {number, map.apply(batch.puzzles[record]),
          has_solution(batch.statuses[record]) ? map.apply(batch.solutions[record]) : Grid{}};
}

const ShuffleJob::Copy& ShuffleJob::copy_in_row(const Batch& batch, std::size_t row) {
  return batch.state<Page>().rows[row];
}

}  // namespace bitdoku::ops
