bitdoku_test(canonical SOURCES any_size_test.cpp canonical_test.cpp
             LIBRARIES bitdoku_engine bitdoku_exhaustive_minlex)

# Millions of permutations a grid are too slow without optimisation.
add_library(bitdoku_exhaustive_minlex STATIC exhaustive_minlex.cpp)
target_link_libraries(bitdoku_exhaustive_minlex PUBLIC bitdoku_engine)
target_compile_options(bitdoku_exhaustive_minlex PRIVATE -O2)
