target_sources(bitdoku_io PRIVATE
  answer.cpp
  cell_text.cpp
  damage.cpp
  jsudoku.cpp
  lines.cpp
  prose.cpp
  region_map.cpp
  respelling.cpp
  spelling.cpp
)
