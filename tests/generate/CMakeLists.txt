bitdoku_test(generate SOURCES generate_test.cpp variant_test.cpp LIBRARIES bitdoku_engine)
