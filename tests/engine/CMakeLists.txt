add_library(graphs STATIC graph.cpp)
target_include_directories(graphs PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(graphs PUBLIC psearch::engine)
target_compile_options(graphs PRIVATE -O1)

# One program for the tests of all layers, each of which has the folder that it has in engine/.
psearch_add_tests(engine_test graphs)
file(GLOB layers CONFIGURE_DEPENDS */*_test.cpp)
list(FILTER layers EXCLUDE REGEX /domain/[^/]*$)  # a program of its own, which is also built with sanitizers
target_sources(engine_test PRIVATE ${layers})
target_include_directories(engine_test PRIVATE ${PROJECT_SOURCE_DIR}/examples)

add_subdirectory(domain)
add_subdirectory(parallel/schedules)
