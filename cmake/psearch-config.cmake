# find_package(psearch) gives psearch::engine, psearch::puzzles, psearch::results and psearch_add_domain.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
find_package(simdjson QUIET)  # only a project that links with psearch::results needs it
include(${CMAKE_CURRENT_LIST_DIR}/psearch-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/add_domain.cmake)
