bitdoku_test(rules SOURCES constraints_test.cpp links_test.cpp random_clues.cpp
             LIBRARIES bitdoku_readings)
target_compile_definitions(rules_test PRIVATE BITDOKU_RULES_PAGE="${PROJECT_SOURCE_DIR}/docs/rules.md")
