add_executable(set_bfs set_bfs.cpp)

# The visited table beside tbb::concurrent_hash_map.
find_package(benchmark REQUIRED)
find_package(TBB REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE psearch::engine TBB::tbb benchmark::benchmark)
endforeach()
