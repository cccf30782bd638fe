bitdoku_add_layer(bitdoku_io)
target_link_libraries(bitdoku_io PUBLIC bitdoku_engine)

add_subdirectory(bytes)
add_subdirectory(columns)
add_subdirectory(formats)
add_subdirectory(json)
add_subdirectory(markup)
add_subdirectory(writers)
