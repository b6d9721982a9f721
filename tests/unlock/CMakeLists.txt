psearch_add_tests(unlock_tests psearch_unlock)
target_include_directories(unlock_tests PRIVATE ${PROJECT_SOURCE_DIR}/puzzles)
