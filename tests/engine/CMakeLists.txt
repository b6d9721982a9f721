psearch_add_tests(engine_test psearch::engine)
target_sources(engine_test PRIVATE graph.cpp)
