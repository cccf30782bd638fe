target_sources(bitdoku_io PRIVATE
  cutter.cpp
  document.cpp
  element_reader.cpp
  fields.cpp
  grid_value.cpp
  json_reader.cpp
  key_names.cpp
  layout.cpp
  path.cpp
  record_parser.cpp
  record_shape.cpp
  scanner.cpp
  stencil.cpp
  sums.cpp
  survey.cpp
  variants.cpp
)
