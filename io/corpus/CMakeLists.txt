target_sources(bitdoku_io PRIVATE
  class_index.cpp
  spill_file.cpp
)
target_link_libraries(bitdoku_io PUBLIC bitdoku_canonical)
