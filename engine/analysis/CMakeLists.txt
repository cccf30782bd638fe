add_library(bitdoku_analysis STATIC
  description.cpp
  explanation.cpp
  givens.cpp
  minimality.cpp
  rating.cpp
  rival_search.cpp
  step_text.cpp
  symmetry.cpp
  techniques.cpp
  trial.cpp
  trial_lanes.cpp
  worksheet.cpp
)
target_link_libraries(bitdoku_analysis PUBLIC bitdoku_canonical bitdoku_solvers)
