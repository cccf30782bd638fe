target_sources(bitdoku_engine PRIVATE
  colorings.cpp
  distinct_grids.cpp
  grids.cpp
  latin_squares.cpp
  puzzles.cpp
)
