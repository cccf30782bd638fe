# How a layer is built.

# A target that only holds precompiled headers, for others of its kind to reuse. Parsing the
# standard library again for each file would take longer than compiling our own code.
function(bitdoku_add_precompiled_headers name kind)
  set(empty ${PROJECT_BINARY_DIR}/empty.cpp)
  file(CONFIGURE OUTPUT ${empty} CONTENT "")
  if(kind STREQUAL "EXECUTABLE")
    add_executable(${name} EXCLUDE_FROM_ALL ${empty})
  else()
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${empty})
  endif()
  target_link_libraries(${name} PRIVATE fmt::fmt)
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <atomic> <bit> <charconv> <chrono> <cmath> <cstring> <functional> <map>
    <memory> <mutex> <numeric> <optional> <span> <string> <thread> <vector> <fmt/format.h> ${ARGN})
endfunction()

bitdoku_add_precompiled_headers(bitdoku_headers LIBRARY)

# A static library whose include root is its own folder, unless another is given.
function(bitdoku_add_layer name)
  set(root ${CMAKE_CURRENT_SOURCE_DIR})
  if(ARGN)
    set(root ${ARGN})
  endif()
  add_library(${name} STATIC)
  target_include_directories(${name} PUBLIC ${root})
  target_precompile_headers(${name} REUSE_FROM bitdoku_headers)
endfunction()

# For code that runs once a run, where a higher level buys nothing and takes twice as long.
set(BITDOKU_COLD_CODE $<$<CONFIG:Release,RelWithDebInfo>:-O1>)
