find_package(ZLIB REQUIRED)

bitdoku_test(formats
  SOURCES formats_test.cpp input_test.cpp reading.cpp resaving_test.cpp
  LIBRARIES bitdoku_io ZLIB::ZLIB ${BITDOKU_ZSTD_LIBRARY}
)
