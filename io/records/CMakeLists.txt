target_sources(bitdoku_io PRIVATE
  reader.cpp
  record_builder.cpp
  second_reading.cpp
)
