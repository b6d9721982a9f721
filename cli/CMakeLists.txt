find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(psearch ${sources})
set_target_properties(psearch PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(psearch PRIVATE .)
# Most of the program's start is the loader's search for the C++ library's symbols, which is shortest if that comes first.
target_link_libraries(psearch PRIVATE $<$<CXX_COMPILER_ID:GNU>:stdc++>)
target_link_libraries(psearch PRIVATE psearch_cluster psearch::puzzles CLI11::CLI11)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS PSEARCH_VERSION="${PROJECT_VERSION}")
# It runs once, on a few words, and is the slowest file to optimise.
set_source_files_properties(options/arguments.cpp PROPERTIES COMPILE_OPTIONS -O1)
