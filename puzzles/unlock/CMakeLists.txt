file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(psearch_unlock STATIC ${sources})
psearch_include_as(psearch_unlock unlock)
target_link_libraries(psearch_unlock PUBLIC psearch::engine)
