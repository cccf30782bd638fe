add_library(bitdoku_census STATIC
  colorings.cpp
  distinct_grids.cpp
  grids.cpp
  latin_squares.cpp
  puzzles.cpp
)
target_link_libraries(bitdoku_census PUBLIC bitdoku_solvers)
