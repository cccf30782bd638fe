target_sources(bitdoku_io PRIVATE
  column_sink.cpp
)
