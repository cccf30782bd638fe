find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

pybind11_add_module(bitdoku_python NO_EXTRAS
  native/array_call.cpp
  native/borrow.cpp
  native/datasets.cpp
  native/interpreter.cpp
  native/mining.cpp
  native/module.cpp
  native/operations.cpp
  native/parquet_storage.cpp
  native/program.cpp
  native/texts.cpp
  native/training.cpp
)
target_precompile_headers(bitdoku_python PRIVATE <pybind11/numpy.h> <pybind11/stl.h> <fmt/core.h>)
# Only program.cpp uses the command line.
target_link_libraries(bitdoku_python PRIVATE bitdoku_cli)
target_link_options(bitdoku_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(bitdoku_python PROPERTIES OUTPUT_NAME _core)

if(SKBUILD)
  install(TARGETS bitdoku_python DESTINATION bitdoku)
  return()
endif()

# To work on the package without installing it: PYTHONPATH=BUILD/python.
set(package ${CMAKE_CURRENT_BINARY_DIR}/bitdoku)
set_target_properties(bitdoku_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB entries RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/bitdoku bitdoku/*.py bitdoku/cluster)
foreach(entry IN LISTS entries)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/bitdoku/${entry} ${package}/${entry} SYMBOLIC)
endforeach()
