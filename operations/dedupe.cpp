#include "operations/dedupe.hpp"

#include "operations/selection/record_sinks.hpp"

namespace bitdoku::ops {

Summary dedupe(const DedupeRequest& request, const Context& context) {
  Run run(request, context);
  if (request.copies_records) {
    add_records(run,
                [](const Batch& batch, std::size_t record) { return !match_of(batch, record); });
  }
  if (!request.duplicates_path.empty()) {
    const Request as_named = {.read = request.read};  // --to and --columns are about the records
    run.add_sink(context.storage.open_table(match_table(), as_named, request.duplicates_path));
  }

  MatchRowsJob duplicates;
  Summary summary = execute_with_matches(run, run.open_inputs(), request.corpus,
                                         MatchWith::kEarlierRecords, duplicates);
  summary.findings.add_if_any("duplicate", duplicates.rows());
  return summary;
}

}  // namespace bitdoku::ops
