add_library(bitdoku_validation STATIC
  divergence.cpp
  findings.cpp
  stored_solution.cpp
)
target_link_libraries(bitdoku_validation PUBLIC bitdoku_solvers)
