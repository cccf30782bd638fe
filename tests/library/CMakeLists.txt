bitdoku_test(library SOURCES library_test.cpp LIBRARIES bitdoku::bitdoku)
