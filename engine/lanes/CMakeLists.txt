target_sources(bitdoku_engine PRIVATE board.cpp build_portable.cpp search.cpp tables.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  target_sources(bitdoku_engine PRIVATE build_avx2.cpp build_avx512.cpp)
endif()

# Each has its own instruction set.
set_source_files_properties(build_portable.cpp build_avx2.cpp build_avx512.cpp
  TARGET_DIRECTORY bitdoku_engine PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
