find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)

target_sources(bitdoku_engine PRIVATE
  ascending.cpp
  backend.cpp
  backtrack.cpp
  bitslice_backend.cpp
  coloring.cpp
  conflict.cpp
  dlx.cpp
  engine.cpp
  lanes_backend.cpp
  layout.cpp
  propagate/board.cpp
  propagate/clue_filter.cpp
  propagate/matching.cpp
  rule_of_45.cpp
  propagate/sat_solver.cpp
  propagate/search.cpp
  propagate/sum_filter.cpp
  solver.cpp
)
target_include_directories(bitdoku_engine SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR})
target_link_libraries(bitdoku_engine PRIVATE ${CADICAL_LIBRARY})
