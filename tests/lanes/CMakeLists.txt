bitdoku_test(lanes SOURCES lanes_test.cpp ../solvers/random_puzzles.cpp LIBRARIES bitdoku_engine)
