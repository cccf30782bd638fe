bitdoku_test(census SOURCES census_test.cpp LIBRARIES bitdoku_engine)
