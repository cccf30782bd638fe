add_library(bitdoku_jobs STATIC
  all_solutions_job.cpp
  analyze_job.cpp
  explain_job.cpp
  generate_job.cpp
  minimize_job.cpp
  classifier.cpp
  shuffle_job.cpp
  solve_job.cpp
  split_job.cpp
)
target_link_libraries(bitdoku_jobs PUBLIC bitdoku_canonical bitdoku_generate bitdoku_pipeline bitdoku_solvers)
