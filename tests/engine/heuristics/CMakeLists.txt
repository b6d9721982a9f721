psearch_add_tests(heuristics_test psearch::engine)
target_include_directories(heuristics_test PRIVATE ${PROJECT_SOURCE_DIR}/examples)
