target_sources(bitdoku_operations PRIVATE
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
