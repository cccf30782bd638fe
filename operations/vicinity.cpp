#include "operations/vicinity.hpp"

#include <filesystem>

#include "core/error.hpp"
#include "operations/mining/search_job.hpp"
#include "operations/mining/start.hpp"

namespace bitdoku::ops {
namespace {

Table find_table(const SeedQueue& seeds) {
  const Column clues = make_column("clues", ColumnType::kInteger, [](const Row& row) {
    return Value::integer(count_clues(row.batch.puzzles[row.record]));
  });
  const Column round = make_column("round", ColumnType::kInteger,
                                   [&seeds](const Row&) { return Value::integer(seeds.round()); });
  return {.columns = {puzzle_column(), solution_column(), clues, round},
          .default_columns = {"puzzle", "solution"},
          .answer = puzzle_column()};
}

// Whether any first so many lines of the output are a file that can be read and added to.
bool can_resume(const VicinityRequest& request) {
  const std::string& path = request.output_path;
  const io::TableFormat format = request.table_options(path).format;
  return !path.empty() && path != "-" && !io::is_compressed_name(path) && !is_parquet_name(path) &&
         format != io::TableFormat::kJson && format != io::TableFormat::kGrid;
}

void check(const VicinityRequest& request) {
  request.move.check();
  if (request.rounds == 0) throw Error("a search takes at least one round");
  if (request.write.keeps_fields) throw Error("vicinity has no --keep: its puzzles are new");
  if (request.resumes && !can_resume(request)) {
    throw Error("--resume needs -o with an uncompressed file of CSV, lines or JSON Lines");
  }
  require_one_standard_input({request.inputs(), request.not_in_files});
  for (const std::string& file : request.not_in_files) {
    std::error_code ignored;  // opening the file will report it
    if (!std::filesystem::equivalent(file, request.output_path, ignored)) continue;
    throw Error(file + ": this output is also an input; write to another file, or use --resume");
  }
}

}  // namespace

Summary vicinity(const VicinityRequest& request, const Context& context) {
  check(request);
  std::vector<std::string> conditions = request.conditions;
  if (request.is_minimal) conditions.emplace_back("minimal");
  Selection selection(request, conditions);
  selection.refuse_fields();

  SearchState state = {ClassSet(request.spill), SeedQueue(request.spill.folder, request.rounds)};
  const Table table = find_table(state.seeds);
  table.select(request.write.columns);  // fails before the output is touched
  const Summary seeds = read_seeds(request, context, state);
  const bool has_bad_others = read_classes(request.not_in_files, engine::Sameness::kIsomorph,
                                           request, context, state.known);

  Request writing = request;
  writing.output_mode = io::OutputMode::kAtOnce;
  if (request.resumes && recover_finds(request, context, state)) {
    writing.output_mode = io::OutputMode::kAppended;
    writing.write.has_header = false;
  }

  SearchJob job(request, selection, state);
  const Context with_own_progress = {context.storage, context.report, [&](const Progress&) {
                                       context.show_progress(job.progress());
                                     }};
  Run run(writing, with_own_progress);
  run.add_table(table);
  Summary summary = run.execute(job, job);
  summary.findings += seeds.findings;
  summary.found_fault = seeds.found_fault || has_bad_others;
  summary.figures.add("seeds", state.seeds.passed());
  summary.figures.add("stopped_early", job.has_stopped_early() ? 1 : 0);
  return summary;
}

}  // namespace bitdoku::ops
