file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(psearch_unlock STATIC ${sources})
target_link_libraries(psearch_unlock PUBLIC psearch::engine)
