#include "operations/jobs/all_solutions_job.hpp"

#include <algorithm>
#include <cstring>
#include <optional>
#include <vector>

#include "solvers/ascending.hpp"

namespace bitdoku::ops {
namespace {

constexpr std::uint64_t kMostListedWhole = 16384;  // solutions of one record
constexpr std::uint64_t kPageCells = 16384 * kCells;

std::uint64_t cells_in(const Batch& batch, std::size_t record) {
  if (batch.kinds[record] != RecordKind::kGeneral) return kCells;
  return batch.general_record(record).puzzle.givens.size();
}

// The vectors' own operator< draws a false warning from g++ 12.
bool precedes(const Cells& one, const Cells& other) {
  return std::memcmp(one.data(), other.data(), one.size()) < 0;
}

}  // namespace

struct AllSolutionsJob::Page {
  // The rows that are listed. Long fields make it take several pages to write them.
  std::vector<Cells> solutions;
  std::vector<std::uint32_t> records;
  std::size_t first_row = 0;  // of this page
  std::size_t end_row = 0;

  std::size_t next_record = 0;
  std::optional<engine::AscendingSolutions> rest_of_record;
};

AllSolutionsJob::AllSolutionsJob(const engine::SolverChoice& choice, std::uint64_t limit,
                                 double timeout_seconds)
    : limit_(limit),
      timeout_seconds_(timeout_seconds),
      counting_limit_(std::min(limit, kMostListedWhole) + 1),
      counter_(choice, {counting_limit_, Wanted::kCountOnly, timeout_seconds}) {}

std::span<const std::uint8_t> AllSolutionsJob::solution_in_row(const Batch& batch,
                                                               std::size_t row) {
  const Page& page = batch.state<Page>();
  return page.solutions[page.first_row + row];
}

void AllSolutionsJob::run(Batch& batch) {
  counter_.run(batch);
  batch.has_own_rows = true;
  Page& page = batch.state<Page>();
  page.next_record = page.end_row = 0;
  page.records.clear();
  next_rows(batch);
}

bool AllSolutionsJob::next_rows(Batch& batch) {
  Page& page = batch.state<Page>();
  batch.row_records.clear();
  if (page.end_row == page.records.size()) {
    page.solutions.clear();
    page.records.clear();
    page.end_row = 0;
    if (page.next_record == batch.size()) return false;
    if (is_listed_whole(batch, page.next_record)) {
      list_whole_records(batch, page);
    } else {
      list_part_of_record(batch, page);
    }
  }
  page.first_row = page.end_row;
  for (std::size_t bytes = 0;
       bytes < Batch::kFieldBytesInPage && page.end_row < page.records.size(); ++page.end_row) {
    bytes += batch.field_bytes(page.records[page.end_row]);
    batch.row_records.push_back(page.records[page.end_row]);
  }
  return true;
}

bool AllSolutionsJob::is_listed_whole(const Batch& batch, std::size_t record) const {
  return !has_solution(batch.statuses[record]) || batch.outcomes[record].count < counting_limit_;
}

// Records whose solutions have all been counted share the kernel's lanes, and are sorted
// afterwards.
void AllSolutionsJob::list_whole_records(Batch& batch, Page& page) {
  std::vector<Puzzle> puzzles;
  std::vector<std::size_t> first_rows;
  std::size_t& record = page.next_record;
  for (std::uint64_t cells = 0;
       cells < kPageCells && record < batch.size() && is_listed_whole(batch, record); ++record) {
    std::uint64_t rows = 1;
    if (has_solution(batch.statuses[record])) {
      rows = batch.outcomes[record].count;
      puzzles.push_back(puzzle_of(batch, record));
      first_rows.push_back(page.records.size());
    }
    page.records.resize(page.records.size() + rows, static_cast<std::uint32_t>(record));
    cells += rows * cells_in(batch, record);
  }
  page.solutions.resize(page.records.size());

  slicer_.run(puzzles.size(), [&](std::size_t begin, std::size_t end) {
    std::vector<const Puzzle*> slice;
    for (std::size_t index = begin; index < end; ++index) slice.push_back(&puzzles[index]);
    std::vector<std::size_t> next_rows(first_rows.data() + begin, first_rows.data() + end);
    std::vector<Outcome> outcomes(slice.size());
    // No timeout: the same search has just been counted to its end in time.
    counter_.local_solver().enumerate(slice, {.limit = counting_limit_}, outcomes,
                                      [&](std::size_t index, std::span<const std::uint8_t> cells) {
                                        page.solutions[next_rows[index]++].assign(cells.begin(),
                                                                                  cells.end());
                                      });
    Cells* rows = page.solutions.data();
    for (std::size_t index = begin; index < end; ++index) {
      std::sort(rows + first_rows[index], rows + next_rows[index - begin], precedes);
    }
  });
}

void AllSolutionsJob::list_part_of_record(Batch& batch, Page& page) {
  const std::size_t record = page.next_record;
  if (!page.rest_of_record) {
    page.rest_of_record.emplace(puzzle_of(batch, record), limit_, timeout_seconds_);
  }
  if (!page.rest_of_record->next(counter_.local_solver(), page.solutions)) {
    page.solutions.clear();
    if (page.rest_of_record->timed_out()) {
      batch.statuses[record] = Status::kUndecided;
      page.solutions.emplace_back();
    }
    page.rest_of_record.reset();
    ++page.next_record;
  }
  page.records.assign(page.solutions.size(), static_cast<std::uint32_t>(record));
}

}  // namespace bitdoku::ops
