bitdoku_test(pipeline SOURCES pipeline_test.cpp threads_test.cpp LIBRARIES bitdoku_engine)
