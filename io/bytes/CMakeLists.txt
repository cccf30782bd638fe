find_package(simdjson CONFIG REQUIRED)
find_library(BITDOKU_ISAL_LIBRARY isal REQUIRED)
find_library(BITDOKU_ZSTD_LIBRARY zstd REQUIRED)
find_path(BITDOKU_ARCHIVE_HEADERS archive.h REQUIRED)  # the library is loaded when it is needed

target_include_directories(bitdoku_io SYSTEM PRIVATE ${BITDOKU_ARCHIVE_HEADERS})
target_link_libraries(bitdoku_io PRIVATE simdjson::simdjson ${BITDOKU_ISAL_LIBRARY}
                                         ${BITDOKU_ZSTD_LIBRARY} ${CMAKE_DL_LIBS})
target_sources(bitdoku_io PRIVATE
  archive.cpp
  compressed_output.cpp
  decoder.cpp
  file_access.cpp
  file_output.cpp
  gzip.cpp
  input_decoding.cpp
  input_stream.cpp
  npy_header.cpp
  output.cpp
  output_set.cpp
  seekable_text.cpp
  temporary_file.cpp
  text_encoding.cpp
  zstd.cpp
)
