find_package(simdjson CONFIG REQUIRED)
find_package(Threads REQUIRED)

target_sources(bitdoku_cli PRIVATE
  answer_key.cpp
  baseline.cpp
  machine.cpp
  measure.cpp
  peer_answers.cpp
  peer_files.cpp
  pipeline_pass.cpp
  process.cpp
  process_pass.cpp
  render_json.cpp
  render_plot.cpp
  render_tables.cpp
  results.cpp
  warnings.cpp
  workload.cpp
)
target_link_libraries(bitdoku_cli PRIVATE simdjson::simdjson Threads::Threads)

# These run while the clock does.
set_source_files_properties(answer_key.cpp pipeline_pass.cpp TARGET_DIRECTORY bitdoku_cli
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3> SKIP_PRECOMPILE_HEADERS ON)
