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
function(bitdoku_compile_as_cold target)
  # From g++ 13 on, precompiled headers serve only the level that they were made for.
  bitdoku_add_precompiled_headers(${target}_headers LIBRARY)
  set_target_properties(${target} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM ${target}_headers)
  add_dependencies(${target} ${target}_headers)
  foreach(cold ${target} ${target}_headers)
    target_compile_options(${cold} PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-O1>)
  endforeach()
endfunction()

# Compiles each folder of a target as one file. Most of the time for a small file goes into the
# templates that its neighbours use too. So private names must differ within a folder.
function(bitdoku_join_folders target)
  get_target_property(sources ${target} SOURCES)
  get_target_property(root ${target} SOURCE_DIR)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${root})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    get_source_file_property(has_own_headers ${source} TARGET_DIRECTORY ${target} SKIP_PRECOMPILE_HEADERS)
    get_source_file_property(is_apart ${source} TARGET_DIRECTORY ${target} SKIP_UNITY_BUILD_INCLUSION)
    if(NOT has_own_headers AND NOT is_apart)
      set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()
