target_sources(bitdoku_engine PRIVATE adaptive_kernel.cpp build_portable.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  target_sources(bitdoku_engine PRIVATE build_avx2.cpp)
endif()

# Each chooses its instruction set before it includes anything.
set_source_files_properties(build_portable.cpp build_avx2.cpp
  TARGET_DIRECTORY bitdoku_engine PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
