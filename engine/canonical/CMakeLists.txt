target_sources(bitdoku_engine PRIVATE
  any_size.cpp
  augmenting.cpp
  class_keys.cpp
  class_table.cpp
  isomorphism.cpp
  line_colours.cpp
  minlex.cpp
  representative.cpp
  solution_minlex.cpp
)
