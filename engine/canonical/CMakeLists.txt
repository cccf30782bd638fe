add_library(bitdoku_canonical STATIC
  isomorphism.cpp
)
target_link_libraries(bitdoku_canonical PUBLIC bitdoku_core)
