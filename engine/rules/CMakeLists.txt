target_sources(bitdoku_engine PRIVATE
  catalog.cpp
  clue_json.cpp
  identity.cpp
  outside_clues.cpp
  sums.cpp

  constraints/cage.cpp
  constraints/sandwich.cpp
)
