add_library(bitdoku_canonical STATIC
  class_keys.cpp
  class_table.cpp
  isomorphism.cpp
  minlex.cpp
  representative.cpp
  solution_minlex.cpp
)
target_link_libraries(bitdoku_canonical PUBLIC bitdoku_core)
