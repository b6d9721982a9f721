add_subdirectory(sliding)
add_subdirectory(triangle)
add_subdirectory(tiles)
add_subdirectory(unlock)

add_library(psearch_puzzles INTERFACE)
add_library(psearch::puzzles ALIAS psearch_puzzles)
target_include_directories(psearch_puzzles INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(psearch_puzzles INTERFACE psearch_triangle psearch_tiles psearch_unlock)
