bitdoku_test(generate SOURCES generate_test.cpp LIBRARIES bitdoku_engine)
