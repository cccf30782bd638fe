target_sources(bitdoku_engine PRIVATE
  batch.cpp
  bytes.cpp
  grid.cpp
  notation.cpp
  records.cpp
  rules.cpp
)
