target_sources(bitdoku_engine PRIVATE
  description.cpp
  explanation.cpp
  givens.cpp
  locked_candidates.cpp
  minimality.cpp
  rating.cpp
  rival_search.cpp
  step_text.cpp
  subsets.cpp
  symmetry.cpp
  techniques.cpp
  trial.cpp
  trial_lanes.cpp
  wings.cpp
  wording.cpp
  worksheet.cpp
)
