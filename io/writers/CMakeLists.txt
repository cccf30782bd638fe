target_sources(bitdoku_io PRIVATE
  column_sink.cpp
  columns.cpp
  copy_sink.cpp
  drawing.cpp
  escape.cpp
  kept_fields.cpp
  numpy_sink.cpp
  row_format.cpp
  table.cpp
  table_sink.cpp
)
