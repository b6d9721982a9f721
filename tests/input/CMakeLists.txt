psearch_add_tests(input_test psearch::engine)
