add_library(bitdoku_readings STATIC
  properties.cpp
  reading.cpp
)
target_include_directories(bitdoku_readings PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bitdoku_readings PUBLIC bitdoku_io)

bitdoku_test(mutation SOURCES mutation_test.cpp LIBRARIES bitdoku_readings)
target_compile_definitions(mutation_test PRIVATE BITDOKU_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds")

if(BITDOKU_FUZZ)
  foreach(family json text xml)
    add_executable(fuzz_${family} fuzz_target.cpp)
    target_compile_definitions(fuzz_${family} PRIVATE BITDOKU_FAMILY="${family}")
    target_link_libraries(fuzz_${family} PRIVATE bitdoku_readings)
    target_link_options(fuzz_${family} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
