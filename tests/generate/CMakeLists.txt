bitdoku_test(generate SOURCES climb_test.cpp generate_test.cpp variant_test.cpp
             LIBRARIES bitdoku_engine)
