find_package(nlohmann_json 3.10 CONFIG REQUIRED)

bitdoku_add_layer(bitdoku_operations upper ${PROJECT_SOURCE_DIR})
target_sources(bitdoku_operations PRIVATE
  analyze.cpp
  census.cpp
  check_moves.cpp
  count.cpp
  dedupe.cpp
  explain.cpp
  filter.cpp
  generate.cpp
  minimize.cpp
  overlap.cpp
  score.cpp
  shuffle.cpp
  sniff.cpp
  solve.cpp
  split.cpp
  stats.cpp
  validate.cpp
  vicinity.cpp
  columns/analysis_columns.cpp
  columns/er_columns.cpp
  columns/labeller.cpp
  corpus/class_index.cpp
  corpus/class_set.cpp
  corpus/classifier.cpp
  corpus/dealing.cpp
  corpus/held_batches.cpp
  corpus/matches.cpp
  corpus/matching_job.cpp
  corpus/string_sorter.cpp
  jobs/all_solutions_job.cpp
  jobs/analyze_job.cpp
  jobs/er_job.cpp
  jobs/generate_job.cpp
  jobs/shuffle_job.cpp
  jobs/general_reducer.cpp
  jobs/solve_job.cpp
  jobs/variant_job.cpp
  mining/search_job.cpp
  mining/start.cpp
  run/er_words.cpp
  run/notes.cpp
  run/report.cpp
  run/request.cpp
  run/run.cpp
  run/storage.cpp
  run/summary.cpp
  run/words.cpp
  selection/condition.cpp
  selection/excerpt.cpp
  selection/record_sinks.cpp
  selection/selection.cpp
  selection/sorted_records.cpp
  validation/collector.cpp
  validation/cross_check.cpp
  validation/minimal_check.cpp
  validation/rating_check.cpp
  validation/stated_rating.cpp
  validation/validate_job.cpp
)
target_link_libraries(bitdoku_operations PUBLIC bitdoku_io PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(bitdoku_operations PRIVATE BITDOKU_VERSION="${PROJECT_VERSION}")
