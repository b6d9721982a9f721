add_subdirectory(sliding)
add_subdirectory(unlock)
psearch_add_python_tests(puzzles)
