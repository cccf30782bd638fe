find_package(EXPAT REQUIRED)

target_link_libraries(bitdoku_io PRIVATE EXPAT::EXPAT)
target_sources(bitdoku_io PRIVATE
  game_stream.cpp
  opensudoku_reader.cpp
)
