# Shared, and with everything else hidden inside, so that a user needs none of our dependencies'
# headers and can clash with none of their symbols.
add_library(bitdoku_library SHARED making.cpp rating.cpp solving.cpp)
add_library(bitdoku::bitdoku ALIAS bitdoku_library)
target_include_directories(bitdoku_library PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(bitdoku_library PUBLIC cxx_std_20)
target_link_libraries(bitdoku_library PRIVATE bitdoku_operations)
target_link_options(bitdoku_library PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# A struct that grows changes the binary interface; only a minor release may do that.
set_target_properties(bitdoku_library PROPERTIES
  OUTPUT_NAME bitdoku
  EXPORT_NAME bitdoku
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
