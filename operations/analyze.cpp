#include "operations/analyze.hpp"

#include "operations/columns/analysis_columns.hpp"

namespace bitdoku::ops {
namespace {

std::vector<std::string> written_columns(const Table& table, const Request& request) {
  const io::WriteOptions write = request.table_options(request.output_path);
  if (!write.columns.empty()) return write.columns;
  if (write.format == io::TableFormat::kLine) return {table.answer.name};
  return table.default_columns;
}

}  // namespace

Summary analyze(const AnalyzeRequest& request, const Context& context) {
  const Table table = analysis_table();
  const std::vector<std::string> columns = written_columns(table, request);
  Run run(request, context);
  run.add_table(table);
  AnalyzeJob job(request.solver, plan_for(columns, request));
  Summary summary = run.execute(job);
  const std::string classic_only = classic_only_among(columns);
  if (job.general_records() > 0 && !classic_only.empty()) {
    context.report({.kind = Diagnostic::Kind::kClassicOnlyColumns,
                    .detail = classic_only,
                    .count = job.general_records(),
                    .total = summary.totals.records});
  }
  if (job.ratings_timed_out() > 0) {
    context.report({.kind = Diagnostic::Kind::kRatingsTimedOut, .count = job.ratings_timed_out()});
  }
  return summary;
}

}  // namespace bitdoku::ops
