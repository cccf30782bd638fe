# How a layer is built.

# A target that only holds precompiled headers, for others of its kind to reuse. Parsing the
# standard library again for each file would take longer than compiling our own code. Headers of
# ours, under OWN, count in a unity build only: in any other, a file must name all that it uses.
function(bitdoku_add_precompiled_headers name kind)
  cmake_parse_arguments(PARSE_ARGV 2 headers "" "" "SYSTEM;OWN")
  set(empty ${PROJECT_BINARY_DIR}/empty.cpp)
  file(CONFIGURE OUTPUT ${empty} CONTENT "")
  if(kind STREQUAL "EXECUTABLE")
    add_executable(${name} EXCLUDE_FROM_ALL ${empty})
  else()
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${empty})
  endif()
  target_link_libraries(${name} PRIVATE fmt::fmt)
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <atomic> <bit> <charconv> <chrono> <cmath> <cstring> <deque> <functional>
    <map> <memory> <mutex> <numeric> <optional> <span> <string> <thread> <vector> <fmt/format.h>
    ${headers_SYSTEM})
  if(BITDOKU_UNITY)
    list(TRANSFORM headers_OWN PREPEND ${PROJECT_SOURCE_DIR}/)
    target_precompile_headers(${name} PRIVATE ${headers_OWN})
    target_include_directories(${name} PRIVATE
      ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/engine ${PROJECT_SOURCE_DIR}/io)
  endif()
endfunction()

# What nearly every folder includes, in the engine and above it.
set(engine_headers engine/core/batch.hpp engine/pipeline/stages.hpp engine/solvers/solver.hpp)
set(upper_headers ${engine_headers} io/records/reader.hpp io/records/record_builder.hpp
                  operations/run/run.hpp operations/jobs/solve_job.hpp)
bitdoku_add_precompiled_headers(bitdoku_engine_headers LIBRARY OWN ${engine_headers})
bitdoku_add_precompiled_headers(bitdoku_upper_headers LIBRARY OWN ${upper_headers})

# For code that runs once a run, where a higher level buys nothing and takes twice as long. From
# g++ 13 on, precompiled headers serve only the level that they were made for.
set(cold_options $<$<CONFIG:Release,RelWithDebInfo>:-O1>)
bitdoku_add_precompiled_headers(bitdoku_cold_headers LIBRARY OWN ${upper_headers})
target_compile_options(bitdoku_cold_headers PRIVATE ${cold_options})

# A static library whose include root is its own folder, unless another is given. `headers` is
# engine, upper or cold.
function(bitdoku_add_layer name headers)
  set(root ${CMAKE_CURRENT_SOURCE_DIR})
  if(ARGN)
    set(root ${ARGN})
  endif()
  add_library(${name} STATIC)
  target_include_directories(${name} PUBLIC ${root})
  target_precompile_headers(${name} REUSE_FROM bitdoku_${headers}_headers)
  if(headers STREQUAL "cold")
    target_compile_options(${name} PRIVATE ${cold_options})
  endif()
endfunction()

# Compiles each folder of a target as one file. Most of the time for a small file goes into the
# templates that its neighbours use too. So private names must differ within a folder.
function(bitdoku_join_folders target)
  if(NOT BITDOKU_UNITY)
    return()
  endif()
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
