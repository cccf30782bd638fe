add_library(bitdoku_generate STATIC
  full_grid.cpp
  generator.cpp
  minimize.cpp
  thinning.cpp
)
target_link_libraries(bitdoku_generate PUBLIC bitdoku_analysis)
