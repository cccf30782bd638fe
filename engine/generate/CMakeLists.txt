target_sources(bitdoku_engine PRIVATE
  full_grid.cpp
  generator.cpp
  minimize.cpp
  thinning.cpp
)
