target_sources(bitdoku_io PRIVATE
  columns.cpp
  copy_sink.cpp
  drawing.cpp
  escape.cpp
  json_writer.cpp
  kept_fields.cpp
  row_format.cpp
  table.cpp
  table_sink.cpp
)
