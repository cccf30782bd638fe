find_package(benchmark CONFIG QUIET)
if(NOT benchmark_FOUND)
  message(STATUS "Google Benchmark is not installed: no bitdoku_benchmarks")
  return()
endif()
find_package(simdjson CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_library(BITDOKU_ARCHIVE_LIBRARY archive REQUIRED)

add_executable(bitdoku_benchmarks
  corpus.cpp
  file_benchmarks.cpp
  format_benchmarks.cpp
  kernel_benchmark.cpp
  layout_benchmarks.cpp
  main.cpp
  size_benchmarks.cpp
  rating_benchmark.cpp
  stage_benchmarks.cpp
)
target_link_libraries(bitdoku_benchmarks PRIVATE
  bitdoku_operations benchmark::benchmark simdjson::simdjson Threads::Threads
  ${BITDOKU_ARCHIVE_LIBRARY})
target_compile_definitions(bitdoku_benchmarks PRIVATE BITDOKU_DATASETS="${PROJECT_SOURCE_DIR}/datasets")
set_target_properties(bitdoku_benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
bitdoku_join_folders(bitdoku_benchmarks)
