# The examples as release 0.1.0 had them. They stand for users' own files, so they are never edited, and must go on
# compiling and working whatever becomes of examples/.
foreach(name minimal tables pancake yard)
  psearch_add_domain(released_${name} ${name}.cpp)
  target_compile_options(released_${name} PRIVATE -O0)
endforeach()
add_executable(released_solve_boards solve_boards.cpp)
target_link_libraries(released_solve_boards PRIVATE psearch::puzzles)
target_compile_options(released_solve_boards PRIVATE -O0)
