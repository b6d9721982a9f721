file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(psearch_cluster STATIC ${sources})
target_include_directories(psearch_cluster PUBLIC include)
target_link_libraries(psearch_cluster PUBLIC psearch_engine PRIVATE xxhash)
