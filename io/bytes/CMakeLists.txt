find_package(simdjson CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_library(BITDOKU_ZSTD_LIBRARY zstd REQUIRED)

target_link_libraries(bitdoku_io PRIVATE simdjson::simdjson ZLIB::ZLIB ${BITDOKU_ZSTD_LIBRARY})
target_sources(bitdoku_io PRIVATE
  compressed_output.cpp
  input_decoding.cpp
  input_stream.cpp
  output.cpp
  output_set.cpp
  temporary_file.cpp
  text_encoding.cpp
)
