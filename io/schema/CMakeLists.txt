target_sources(bitdoku_io PRIVATE
  field_names.cpp
)
