find_package(Python3 REQUIRED COMPONENTS Interpreter)

# The built-in domains as plug-ins: their libraries, which hold the registration, and the entry points.
foreach(name triangle tiles unlock)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT
       "#include <psearch/built_in.hpp>\n#include <psearch/psearch.hpp>\nPSEARCH_PLUGIN_ENTRY(${name})\n")
  psearch_add_domain(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE psearch::puzzles)
endforeach()

psearch_add_domain(pancake ${PROJECT_SOURCE_DIR}/examples/pancake/pancake.cpp)
psearch_add_domain(yard ${PROJECT_SOURCE_DIR}/examples/yard/yard.cpp)
psearch_add_domain(faulty faulty.cpp)
target_compile_options(yard PRIVATE -O1)
target_compile_options(faulty PRIVATE -O1)

add_library(foreign MODULE foreign.cpp)
add_library(future MODULE foreign.cpp)
target_compile_definitions(future PRIVATE VERSION=0x1000)

set(environment
    PSEARCH=$<TARGET_FILE:psearch> PLUGINS=${CMAKE_CURRENT_BINARY_DIR} PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli
    "COMPILER='${CMAKE_CXX_COMPILER}' '-I${PROJECT_SOURCE_DIR}/engine/include'")
file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME plugin_${name} COMMAND Python3::Interpreter -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(plugin_${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
