#include "operations/dedupe.hpp"

namespace bitdoku::ops {

Summary dedupe(const DedupeRequest& request, const Context& context) {
  Run run(request, context);
  run.add_copies(request.output_path,
                 [](const Batch& batch, std::size_t record) { return !match_of(batch, record); });
  if (!request.duplicates_path.empty()) run.add_table(match_table(), request.duplicates_path);

  MatchRowsJob duplicates;
  Summary summary = execute_with_matches(run, run.open_inputs(), request.corpus,
                                         MatchWith::kEarlierRecords, duplicates);
  summary.findings.add_if_any("duplicate", duplicates.rows());
  return summary;
}

}  // namespace bitdoku::ops
