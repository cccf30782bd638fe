target_sources(bitdoku_engine PRIVATE
  divergence.cpp
  findings.cpp
  stored_solution.cpp
)
