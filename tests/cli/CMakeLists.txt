bitdoku_test(cli SOURCES
  bench_test.cpp
  bench_warnings_test.cpp
  census_test.cpp
  corpus_test.cpp
  analysis_test.cpp
  faults_test.cpp
  injection_test.cpp
  output_test.cpp
  mining_test.cpp
  program.cpp
  rating_test.cpp
  reference_test.cpp
  sniff_test.cpp
  solve_test.cpp
  validate_test.cpp
  LIBRARIES bitdoku_cli
)
add_library(failing_calls MODULE failing_calls.cpp)
add_dependencies(cli_test bitdoku failing_calls)
target_compile_definitions(cli_test PRIVATE BITDOKU_FAILING_CALLS="$<TARGET_FILE:failing_calls>")
target_compile_definitions(cli_test PRIVATE BITDOKU_PROGRAM_FOLDER="$<TARGET_FILE_DIR:bitdoku>")
target_compile_definitions(cli_test PRIVATE BITDOKU_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
