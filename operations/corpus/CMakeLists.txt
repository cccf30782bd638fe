target_sources(bitdoku_operations PRIVATE
  class_index.cpp
  held_batches.cpp
  matching_job.cpp
)
