target_sources(bitdoku_engine PRIVATE
  class_keys.cpp
  class_table.cpp
  isomorphism.cpp
  minlex.cpp
  representative.cpp
  solution_minlex.cpp
)
