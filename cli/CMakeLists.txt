find_package(CLI11 REQUIRED)

bitdoku_add_layer(bitdoku_cli)
target_sources(bitdoku_cli PRIVATE
  command_line.cpp
  corpus_options.cpp
  flags.cpp
  host.cpp
  options.cpp
  progress.cpp
  report.cpp
  run.cpp
  tally.cpp
  commands/analyze.cpp
  commands/bench.cpp
  commands/census.cpp
  commands/census_answers.cpp
  commands/commands.cpp
  commands/count.cpp
  commands/dedupe.cpp
  commands/explain.cpp
  commands/generate.cpp
  commands/minimize.cpp
  commands/overlap.cpp
  commands/shuffle.cpp
  commands/solve.cpp
  commands/split.cpp
  commands/validate.cpp
  validation/collector.cpp
  validation/html_page.cpp
  validation/summary.cpp
)
target_link_libraries(bitdoku_cli PUBLIC bitdoku_operations PRIVATE CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS BITDOKU_VERSION="${PROJECT_VERSION}")

add_subdirectory(bench)

add_executable(bitdoku main.cpp)
target_link_libraries(bitdoku PRIVATE bitdoku_cli)
set_target_properties(bitdoku PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The manual is written by a program that runs during the build.
if(BITDOKU_INSTALL AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  add_subdirectory(manual)
endif()
