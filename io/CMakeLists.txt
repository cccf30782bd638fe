add_library(bitdoku_io STATIC)
target_include_directories(bitdoku_io PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(bitdoku_io PUBLIC bitdoku_core)

add_subdirectory(bytes)
add_subdirectory(formats)
add_subdirectory(json)
add_subdirectory(markup)
add_subdirectory(writers)
