add_library(bitdoku_pipeline STATIC
  pipeline.cpp
  slicer.cpp
  threads.cpp
)
target_link_libraries(bitdoku_pipeline PUBLIC bitdoku_core PRIVATE TBB::tbb)
