target_sources(bitdoku_io PRIVATE
  cut_guesser.cpp
  reader.cpp
  record_builder.cpp
  second_reading.cpp
)
