# The *_test.cpp files here run on real threads, as part of engine_test.
add_subdirectory(schedules)
