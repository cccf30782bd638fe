find_package(EXPAT REQUIRED)
find_package(simdjson CONFIG REQUIRED)

target_link_libraries(bitdoku_io PRIVATE EXPAT::EXPAT simdjson::simdjson)
target_sources(bitdoku_io PRIVATE
  columns/chunk.cpp
  columns/column_source.cpp
  columns/source_chain.cpp
  csv/csv_columns.cpp
  csv/csv_header.cpp
  csv/csv_reader.cpp
  detection.cpp
  file_source.cpp
  foreign_files.cpp
  grid/grid_cutter.cpp
  grid/grid_detection.cpp
  grid/grid_reader.cpp
  input.cpp
  json/cutter.cpp
  json/document.cpp
  json/element_reader.cpp
  json/fields.cpp
  json/grid_value.cpp
  json/json_reader.cpp
  json/layout.cpp
  json/path.cpp
  json/record_parser.cpp
  json/record_roles.cpp
  json/record_shape.cpp
  json/scanner.cpp
  json/stencil.cpp
  json/survey.cpp
  json/variants.cpp
  line/line_reader.cpp
  text/csv_row.cpp
  text/grid_finder.cpp
  text/line_scanner.cpp
  text/panes.cpp
  text/survey.cpp
  text_detection.cpp
  xml/game_stream.cpp
  xml/opensudoku_reader.cpp
)
