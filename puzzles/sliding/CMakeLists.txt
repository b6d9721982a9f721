file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(psearch_sliding STATIC ${sources})
target_include_directories(psearch_sliding PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(psearch_sliding PUBLIC psearch::engine)
