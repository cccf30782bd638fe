target_sources(bitdoku_engine PRIVATE
  pipeline.cpp
  slicer.cpp
  threads.cpp
)
