find_package(ZLIB REQUIRED)

bitdoku_test(formats
  SOURCES formats_test.cpp input_test.cpp listing.cpp resaving_test.cpp saving.cpp
  LIBRARIES bitdoku_readings ZLIB::ZLIB ${BITDOKU_ZSTD_LIBRARY}
)
