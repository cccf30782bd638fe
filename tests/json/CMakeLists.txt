bitdoku_test(json SOURCES json_faults_test.cpp json_test.cpp variants_test.cpp opensudoku_test.cpp
             LIBRARIES bitdoku_readings)
