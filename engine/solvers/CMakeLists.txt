add_library(bitdoku_solvers STATIC
  ascending.cpp
  backtrack.cpp
  conflict.cpp
  engine.cpp
  layout.cpp
  solver.cpp
  sums.cpp
)
target_link_libraries(bitdoku_solvers PUBLIC bitdoku_core bitdoku_bitslice)
