bitdoku_test(core SOURCES core_test.cpp LIBRARIES bitdoku_engine)
