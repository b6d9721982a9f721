file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(psearch_triangle STATIC ${sources})
target_link_libraries(psearch_triangle PUBLIC psearch_sliding)
