target_sources(bitdoku_engine PRIVATE
  cpu_quota.cpp
  pipeline.cpp
  slicer.cpp
  threads.cpp
  write_behind.cpp
)
