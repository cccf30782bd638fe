bitdoku_test(analysis SOURCES analysis_test.cpp techniques_test.cpp
             LIBRARIES bitdoku_engine bitdoku_plain_techniques)

# Trying every subset is too slow without optimisation.
add_library(bitdoku_plain_techniques STATIC plain_techniques.cpp)
target_link_libraries(bitdoku_plain_techniques PUBLIC bitdoku_engine)
target_include_directories(bitdoku_plain_techniques PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(bitdoku_plain_techniques PRIVATE -O2)
