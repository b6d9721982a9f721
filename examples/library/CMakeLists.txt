cmake_minimum_required(VERSION 3.22)
project(solve_boards LANGUAGES CXX)

find_package(psearch REQUIRED)
add_executable(solve_boards solve_boards.cpp)
target_link_libraries(solve_boards PRIVATE psearch::puzzles)
