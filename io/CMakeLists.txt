bitdoku_add_layer(bitdoku_io upper)
target_link_libraries(bitdoku_io PUBLIC bitdoku_engine)

add_subdirectory(bytes)
add_subdirectory(cells)
add_subdirectory(formats)
add_subdirectory(records)
add_subdirectory(schema)
add_subdirectory(writers)
