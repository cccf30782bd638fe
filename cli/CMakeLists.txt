find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.10 CONFIG REQUIRED)

bitdoku_add_layer(bitdoku_cli cold)
target_sources(bitdoku_cli PRIVATE
  command_line.cpp
  commands/analyze.cpp
  commands/bench.cpp
  commands/census.cpp
  commands/census_answers.cpp
  commands/commands.cpp
  commands/count.cpp
  commands/dedupe.cpp
  commands/explain.cpp
  commands/filter.cpp
  commands/generate.cpp
  commands/minimize.cpp
  commands/overlap.cpp
  commands/score.cpp
  commands/shuffle.cpp
  commands/sniff.cpp
  commands/solve.cpp
  commands/split.cpp
  commands/stats.cpp
  commands/validate.cpp
  commands/vicinity.cpp
  common/command.cpp
  common/flags.cpp
  common/messages.cpp
  common/options.cpp
  common/terminal.cpp
  reports/dataset_card.cpp
  reports/page.cpp
  reports/scores.cpp
  validation/html_page.cpp
  validation/puzzle_picture.cpp
  validation/summary.cpp
)
target_link_libraries(bitdoku_cli PUBLIC bitdoku_operations PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

add_subdirectory(bench)

add_executable(bitdoku main.cpp)
target_link_libraries(bitdoku PRIVATE bitdoku_cli)
set_target_properties(bitdoku PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The manual is written by a program that runs during the build.
if(BITDOKU_INSTALL AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  add_subdirectory(manual)
endif()
