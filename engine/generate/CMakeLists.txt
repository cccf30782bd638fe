target_sources(bitdoku_engine PRIVATE
  any_grid.cpp
  climber.cpp
  full_grid.cpp
  generator.cpp
  minimize.cpp
  reduction.cpp
  pattern.cpp
  resistance.cpp
  schedule.cpp
  thinning.cpp
  variant_clues.cpp
  variant_generator.cpp
)
