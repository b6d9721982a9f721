add_library(graphs STATIC graph.cpp)
target_include_directories(graphs PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(graphs PUBLIC psearch::engine)
target_compile_options(graphs PRIVATE -O1)

psearch_add_tests(engine_test graphs)

add_subdirectory(heuristics)
