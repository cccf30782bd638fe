bitdoku_test(bitslice SOURCES kernel_test.cpp LIBRARIES bitdoku_bitslice)
