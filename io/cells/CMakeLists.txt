target_sources(bitdoku_io PRIVATE
  answer.cpp
  cell_text.cpp
  damage.cpp
  jsudoku.cpp
  lines.cpp
  prose.cpp
  respelling.cpp
  spelling.cpp
)
