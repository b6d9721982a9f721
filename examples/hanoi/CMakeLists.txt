cmake_minimum_required(VERSION 3.22)
project(hanoi LANGUAGES CXX)

find_package(psearch REQUIRED)
psearch_add_domain(minimal minimal.cpp)
psearch_add_domain(hanoi tables.cpp)
