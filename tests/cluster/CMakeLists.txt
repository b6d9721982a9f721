# One puzzle serves twice: linked into the tests here, and as the plug-in that those of the program load.
add_library(tree_objects OBJECT tree.cpp)
target_link_libraries(tree_objects PUBLIC psearch::engine)
target_compile_definitions(tree_objects PRIVATE PSEARCH_PLUGIN)
target_compile_options(tree_objects PRIVATE -O1)
psearch_add_domain(tree $<TARGET_OBJECTS:tree_objects>)
set_target_properties(tree PROPERTIES LINKER_LANGUAGE CXX)

psearch_add_tests(cluster_test psearch_cluster tree_objects)
