target_sources(bitdoku_io PRIVATE
  cell_text.cpp
  damage.cpp
  jsudoku.cpp
  lines.cpp
  prose.cpp
  respelling.cpp
  spelling.cpp
)
