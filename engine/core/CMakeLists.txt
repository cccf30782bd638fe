add_library(bitdoku_core STATIC
  batch.cpp
  bytes.cpp
  grid.cpp
  notation.cpp
  rules.cpp
)
target_include_directories(bitdoku_core PUBLIC ${PROJECT_SOURCE_DIR}/engine)
target_link_libraries(bitdoku_core PUBLIC fmt::fmt)
