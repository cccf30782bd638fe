bitdoku_test(single SOURCES single_test.cpp LIBRARIES bitdoku_engine)
