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
psearch_add_domain(road road.cpp)
psearch_add_domain(toll_road road.cpp)
target_compile_definitions(toll_road PRIVATE WEIGHTED)
foreach(name yard faulty road toll_road)
  target_compile_options(${name} PRIVATE -O1)
endforeach()

add_subdirectory(released)

add_library(foreign MODULE foreign.cpp)
add_library(future MODULE foreign.cpp)
target_compile_definitions(future PRIVATE VERSION=0x1000)

psearch_add_python_tests(plugin PLUGINS=${CMAKE_CURRENT_BINARY_DIR}
                         "COMPILER='${CMAKE_CXX_COMPILER}' '-I${PROJECT_BINARY_DIR}/engine/include'")
