find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# A test program made of every *_test.cpp in the calling folder, linked with the given libraries.
function(psearch_add_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN} GTest::gtest_main GTest::gmock)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(${name} PRIVATE -O1)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

# A test for every *_test.py in the calling folder, with the given NAME=VALUE in its environment.
# Each drives the built program as a user would.
function(psearch_add_python_tests prefix)
  file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
  set(environment PSEARCH=$<TARGET_FILE:psearch> PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli:${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME ${prefix}_${name} COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tests/run_module.py ${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${prefix}_${name} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
  endforeach()
endfunction()

add_subdirectory(engine)
add_subdirectory(puzzles)
add_subdirectory(soak)
add_subdirectory(cluster)
add_subdirectory(results)
add_subdirectory(cli)
add_subdirectory(plugin)
