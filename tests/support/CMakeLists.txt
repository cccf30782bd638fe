add_library(bitdoku_test_support STATIC
  files.cpp
  puzzles.cpp
)
target_include_directories(bitdoku_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bitdoku_test_support PUBLIC bitdoku_engine GTest::gtest)
