psearch_add_tests(domain_test psearch::puzzles)
