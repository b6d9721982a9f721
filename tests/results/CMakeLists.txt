psearch_add_tests(results_test psearch::results psearch::puzzles xxhash)
target_compile_definitions(results_test PRIVATE SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
