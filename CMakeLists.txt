cmake_minimum_required(VERSION 3.22)
project(bitdoku VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "A very fast batch Sudoku solver")

option(BITDOKU_TESTS "Build the tests (needs GoogleTest)" ${PROJECT_IS_TOP_LEVEL})
option(BITDOKU_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" ${PROJECT_IS_TOP_LEVEL})
option(BITDOKU_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BITDOKU_FUZZ "Build the libFuzzer targets (needs clang)" OFF)
option(BITDOKU_WERROR "Treat warnings as errors" OFF)

include(cmake/build_settings.cmake)

# Each layer publishes its own folder as an include root, so an include that runs the wrong way
# (engine -> io -> cli) does not compile.
add_subdirectory(engine)
add_subdirectory(io)
add_subdirectory(cli)

if(BITDOKU_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(BITDOKU_BENCHMARKS)
  add_subdirectory(bench)
endif()
