# Compiler settings for every target of this project.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
elseif(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  # Inside a project that names no build type. This reaches our own folders only.
  string(APPEND CMAKE_CXX_FLAGS " ${CMAKE_CXX_FLAGS_RELEASE}")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# Designated initialisers leave out the members that keep their defaults.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
# Hot code joins conditions with & and | so as not to branch.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-bitwise-instead-of-logical>)
if(BITDOKU_WERROR)
  add_compile_options(-Werror)
endif()
if(BITDOKU_CHECK_ODR)
  add_compile_options(-flto)
  add_link_options(-flto=auto -Werror=odr)
endif()
if(BITDOKU_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(BITDOKU_FUZZ)
  # Tracing comparisons takes a third of the time. Keywords are still learnt, from memcmp.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  # These checks keep small functions from being inlined. The sanitize preset still has them.
  add_compile_options(-fno-sanitize=null,alignment,vptr,object-size,function)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
