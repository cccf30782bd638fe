add_library(bitdoku_jobs STATIC
  all_solutions_job.cpp
  analyze_job.cpp
  classifier.cpp
  cross_check.cpp
  duplicate_check.cpp
  explain_job.cpp
  generate_job.cpp
  minimal_check.cpp
  minimize_job.cpp
  shuffle_job.cpp
  solve_job.cpp
  split_job.cpp
  validate_job.cpp
)
target_link_libraries(bitdoku_jobs PUBLIC
  bitdoku_canonical bitdoku_generate bitdoku_pipeline bitdoku_solvers bitdoku_validation)
