bitdoku_test(solvers SOURCES agreement_test.cpp conflict_test.cpp random_puzzles.cpp solver_test.cpp
             LIBRARIES bitdoku_engine)
