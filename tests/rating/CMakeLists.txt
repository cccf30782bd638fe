bitdoku_test(rating SOURCES rater_test.cpp steps_test.cpp LIBRARIES bitdoku_engine)
