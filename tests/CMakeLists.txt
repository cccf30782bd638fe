find_package(GTest)
if(NOT GTest_FOUND)
  message(STATUS "GoogleTest is not installed: no tests")
  return()
endif()
include(GoogleTest)

# Optimising test bodies costs more time to compile than it saves to run.
add_compile_options(-O0)

bitdoku_add_precompiled_headers(bitdoku_test_headers EXECUTABLE <gtest/gtest.h>)
target_link_libraries(bitdoku_test_headers PRIVATE GTest::gtest_main)

# bitdoku_test(NAME SOURCES ... LIBRARIES ...) makes the program NAME_test.
function(bitdoku_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${test_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${test_LIBRARIES} bitdoku_test_support
                                             GTest::gtest_main)
  target_precompile_headers(${name}_test REUSE_FROM bitdoku_test_headers)
  gtest_discover_tests(${name}_test TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60)
endfunction()

add_subdirectory(support)
add_subdirectory(core)
add_subdirectory(bitslice)
add_subdirectory(lanes)
add_subdirectory(single)
add_subdirectory(solvers)
add_subdirectory(analysis)
add_subdirectory(rating)
add_subdirectory(canonical)
add_subdirectory(census)
add_subdirectory(generate)
add_subdirectory(pipeline)
add_subdirectory(bytes)
add_subdirectory(formats)
add_subdirectory(fuzz)
add_subdirectory(json)
add_subdirectory(rules)
add_subdirectory(operations)
add_subdirectory(cli)
add_subdirectory(library)
