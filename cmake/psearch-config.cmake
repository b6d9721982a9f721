# find_package(psearch) gives psearch::engine, psearch::puzzles and psearch_add_domain.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/psearch-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/add_domain.cmake)
