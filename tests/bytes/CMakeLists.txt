bitdoku_test(bytes SOURCES output_test.cpp LIBRARIES bitdoku_io)
