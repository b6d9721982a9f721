file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(psearch_sliding STATIC ${sources})
target_include_directories(psearch_sliding PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(psearch_sliding PUBLIC psearch::engine)

# All that a pattern's table could depend on; see Pattern.
file(GLOB_RECURSE table_sources CONFIGURE_DEPENDS *.?pp ../tiles/*.?pp ../triangle/*.?pp)
psearch_source_digest(psearch_sliding sliding revision ${table_sources})
