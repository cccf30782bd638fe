find_package(ZLIB REQUIRED)
find_library(BITDOKU_ARCHIVE_LIBRARY archive REQUIRED)

bitdoku_test(formats
  SOURCES
    accounting_test.cpp
    archive_test.cpp
    compression_test.cpp
    csv_test.cpp
    grid_test.cpp
    guessed_cut_test.cpp
    input_test.cpp
    line_test.cpp
    listing.cpp
    prose_test.cpp
    resaving_test.cpp
    roles_test.cpp
    saving.cpp
    sniff_test.cpp
    spelling_test.cpp
    stated_test.cpp
  LIBRARIES bitdoku_readings ZLIB::ZLIB ${BITDOKU_ZSTD_LIBRARY} ${BITDOKU_ARCHIVE_LIBRARY}
)
