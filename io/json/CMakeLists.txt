target_sources(bitdoku_io PRIVATE
  cutter.cpp
  document.cpp
  fields.cpp
  grid_value.cpp
  json_reader.cpp
  key_names.cpp
  layout.cpp
  path.cpp
  record_parser.cpp
  record_shape.cpp
  scanner.cpp
  sums.cpp
  survey.cpp
  variants.cpp
)
