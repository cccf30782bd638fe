bitdoku_test(bitslice
  SOURCES kernel_test.cpp textbook_test.cpp wide_build.cpp
  LIBRARIES bitdoku_engine
)
# Vectors wider than the CPU's never cross this file's boundary, so their ABI does not matter.
set_source_files_properties(wide_build.cpp PROPERTIES
  COMPILE_OPTIONS "-Og;-Wno-psabi" SKIP_PRECOMPILE_HEADERS ON)
