cmake_minimum_required(VERSION 3.22)
project(library_examples LANGUAGES CXX)

find_package(psearch REQUIRED)

add_executable(solve_boards solve_boards.cpp)
target_link_libraries(solve_boards PRIVATE psearch::puzzles)

add_executable(resumable_batch resumable_batch.cpp)
target_link_libraries(resumable_batch PRIVATE psearch::puzzles psearch::results)
