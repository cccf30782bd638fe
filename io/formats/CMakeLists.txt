find_package(EXPAT REQUIRED)
find_package(simdjson CONFIG REQUIRED)

target_link_libraries(bitdoku_io PRIVATE EXPAT::EXPAT simdjson::simdjson)
target_sources(bitdoku_io PRIVATE
  columns/chunk.cpp
  columns/column_source.cpp
  columns/numpy_file.cpp
  columns/source_chain.cpp
  csv/csv_detection.cpp
  csv/csv_reader.cpp
  file_source.cpp
  foreign_files.cpp
  grid/grid_blocks.cpp
  grid/grid_cutter.cpp
  grid/grid_detection.cpp
  grid/grid_lines.cpp
  grid/grid_reader.cpp
  input.cpp
  input_queue.cpp
  members.cpp
  parquet_folder.cpp
  json/array_guesser.cpp
  json/clues.cpp
  json/cutter.cpp
  json/document.cpp
  json/element_reader.cpp
  json/fpuzzles_grid.cpp
  json/grid_value.cpp
  json/json_reader.cpp
  json/layout.cpp
  json/path.cpp
  json/record_roles.cpp
  json/record_template.cpp
  json/scanner.cpp
  json/search.cpp
  json/syntax.cpp
  json/variants.cpp
  json/written_rules.cpp
  line/line_detection.cpp
  line/line_reader.cpp
  links/links_format.cpp
  links/lz_string.cpp
  sniff.cpp
  table.cpp
  text/csv_row.cpp
  text/grid_finder.cpp
  text/line_scanner.cpp
  text/sample.cpp
  xml/game_stream.cpp
  xml/xml_reader.cpp
)
