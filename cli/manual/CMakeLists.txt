add_executable(bitdoku_describe completions.cpp main.cpp man_page.cpp)
target_link_libraries(bitdoku_describe PRIVATE bitdoku_cli)
target_compile_options(bitdoku_describe PRIVATE ${cold_options})
bitdoku_join_folders(bitdoku_describe)

set(pages bitdoku.1 bitdoku.bash bitdoku.fish bitdoku.zsh)
add_custom_command(OUTPUT ${pages} COMMAND bitdoku_describe DEPENDS bitdoku_describe
                   COMMENT "Writing the man page and the shell completions")
add_custom_target(bitdoku_manual ALL DEPENDS ${pages})
