bitdoku_add_layer(bitdoku_operations)
target_link_libraries(bitdoku_operations PUBLIC bitdoku_io)

add_subdirectory(corpus)
add_subdirectory(jobs)
