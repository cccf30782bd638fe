#include "operations/validation/collector.hpp"

#include "operations/validation/validate_job.hpp"

namespace bitdoku::ops {
namespace {

constexpr std::size_t kLongestRaw = 300;

// Cut between characters, so that UTF-8 stays UTF-8.
std::string_view start_of(std::string_view raw) {
  raw = raw.substr(0, raw.find_last_not_of("\r\n") + 1);
  if (raw.size() <= kLongestRaw) return raw;
  std::size_t size = kLongestRaw;
  while (size > 0 && (raw[size] & 0xc0) == 0x80) --size;
  return raw.substr(0, size);
}

Example example_of(const Batch& batch, const engine::Finding& finding) {
  Example example = {finding, batch.origin->name, line_of(batch, finding)};
  const std::size_t record = finding.record;
  if (record == Batch::kNoRecord) return example;
  if (batch.kinds[record] == RecordKind::kMalformed) {
    example.raw = start_of(batch.raw(record));
    return example;
  }
  Puzzle puzzle = puzzle_of(batch, record);
  example.rules = std::move(puzzle.rules);
  example.notation = notation_of(batch, record);
  example.givens = std::move(puzzle.givens);
  if (engine::is_about_stored_solution(finding.kind) &&
      batch.stored_kinds[record] == StoredKind::kGrid) {
    example.stored = batch.kinds[record] == RecordKind::kGeneral
                         ? batch.general_record(record).stored
                         : Cells(batch.stored[record].begin(), batch.stored[record].end());
  }
  return example;
}

}  // namespace

void ValidationCollector::write(const Batch& batch, const Bytes& /*formatted*/) {
  const Validation& found = ValidateJob::results(batch);
  engine::FindingCounts seen = totals.findings;
  for (const engine::Finding& finding : found.findings) {
    if (seen[index_of(finding.kind)]++ < kExamplesPerKind)
      examples.push_back(example_of(batch, finding));
  }
  totals += found.totals;
}

}  // namespace bitdoku::ops
