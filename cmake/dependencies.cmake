# What the engine links with. The build and the installed package both read this.
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)

# Distributions ship no CMake package for xxHash.
if(NOT TARGET xxhash)
  find_library(XXHASH_LIBRARY xxhash REQUIRED)
  find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
  add_library(xxhash UNKNOWN IMPORTED)
  set_target_properties(xxhash PROPERTIES IMPORTED_LOCATION ${XXHASH_LIBRARY}
                                          INTERFACE_INCLUDE_DIRECTORIES ${XXHASH_INCLUDE_DIR})
  # Compiled in, it is faster, and the program has one shared library fewer to load at its start.
  target_compile_definitions(xxhash INTERFACE $<$<CONFIG:Release>:XXH_INLINE_ALL>)
endif()
