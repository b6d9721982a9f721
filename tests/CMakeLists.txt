find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# A test program made of every *_test.cpp in the calling folder, linked with the given libraries.
function(psearch_add_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN} GTest::gtest_main GTest::gmock)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(${name} PRIVATE -O1)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_subdirectory(engine)
add_subdirectory(input)
add_subdirectory(sliding)
add_subdirectory(unlock)
add_subdirectory(cluster)
add_subdirectory(cli)
