file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(psearch_sliding STATIC ${sources})
psearch_include_as(psearch_sliding sliding)
target_link_libraries(psearch_sliding PUBLIC psearch::engine)

# All that a pattern's table could depend on; see Pattern.
file(GLOB table_sources CONFIGURE_DEPENDS *.?pp ../tiles/*.?pp ../triangle/*.?pp)
psearch_source_digest(psearch_sliding sliding revision ${table_sources})
