bitdoku_test(vicinity SOURCES vicinity_test.cpp LIBRARIES bitdoku_engine)
