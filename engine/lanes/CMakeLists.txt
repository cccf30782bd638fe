target_sources(bitdoku_engine PRIVATE board.cpp build_portable.cpp search.cpp tables.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  target_sources(bitdoku_engine PRIVATE build_avx2.cpp build_avx512.cpp)
endif()
