file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(psearch_tiles STATIC ${sources})
target_link_libraries(psearch_tiles PUBLIC psearch_sliding)
