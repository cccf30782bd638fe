target_sources(bitdoku_io PRIVATE
  chunk.cpp
  column_sink.cpp
  column_source.cpp
  source_chain.cpp
)
