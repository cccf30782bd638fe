target_sources(bitdoku_io PRIVATE
  class_index.cpp
  held_batches.cpp
  matching_job.cpp
  spill_file.cpp
)
target_link_libraries(bitdoku_io PUBLIC bitdoku_canonical bitdoku_jobs)
