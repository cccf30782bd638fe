target_sources(bitdoku_engine PRIVATE
  completer.cpp
  rectangles.cpp
  stems.cpp
)
