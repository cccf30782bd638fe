bitdoku_test(lanes SOURCES lanes_test.cpp LIBRARIES bitdoku_engine)
