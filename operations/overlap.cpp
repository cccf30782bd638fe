#include "operations/overlap.hpp"

#include "core/error.hpp"

namespace bitdoku::ops {

Summary overlap(const OverlapRequest& request, const Context& context) {
  const std::vector<std::string>& files = request.files;
  if (files.size() < 2) {
    throw Error("give two files: `bitdoku overlap A B` lists the records of B that are in A");
  }
  require_one_standard_input({files});
  if (request.write.keeps_fields) {
    throw Error("overlap has no --keep: its rows give the position of each record");
  }
  Run run(request, context);
  run.add_table(match_table());

  MatchRowsJob shared;
  Summary summary =
      execute_with_matches(run, run.open_inputs(), request.corpus, MatchWith::kFirstInput, shared);
  summary.findings.add_if_any("overlap", shared.rows());
  summary.found_fault = summary.found_fault || shared.rows() > 0;
  return summary;
}

}  // namespace bitdoku::ops
