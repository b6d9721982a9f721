find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(review)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/review/[^/]*$")
add_executable(psearch ${sources})
set_target_properties(psearch PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(psearch PRIVATE .)
target_link_libraries(psearch PRIVATE psearch_cluster psearch_review psearch_triangle psearch_unlock psearch_tiles
                                      CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS PSEARCH_VERSION="${PROJECT_VERSION}")
# It runs once, on a few words, and is the slowest file to optimise.
set_source_files_properties(parser.cpp PROPERTIES COMPILE_OPTIONS -O1)
