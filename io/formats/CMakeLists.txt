target_sources(bitdoku_io PRIVATE
  cell_text.cpp
  damage.cpp
  detection.cpp
  field_role.cpp
  file_source.cpp
  foreign_files.cpp
  input.cpp
  jsudoku.cpp
  line_reader.cpp
  line_scanner.cpp
  lines.cpp
  record_builder.cpp
  spelling.cpp
  text_detection.cpp
)
