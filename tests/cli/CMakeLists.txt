add_library(pretend_nfs MODULE pretend_nfs.cpp)
psearch_add_python_tests(cli)
