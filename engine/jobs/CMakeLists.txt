add_library(bitdoku_jobs STATIC
  all_solutions_job.cpp
  solve_job.cpp
)
target_link_libraries(bitdoku_jobs PUBLIC bitdoku_pipeline bitdoku_solvers)
