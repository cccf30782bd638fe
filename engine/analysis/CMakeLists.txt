target_sources(bitdoku_engine PRIVATE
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
