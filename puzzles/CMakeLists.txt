add_subdirectory(sliding)
add_subdirectory(triangle)
add_subdirectory(tiles)
add_subdirectory(unlock)
