cmake_minimum_required(VERSION 3.22)
project(yard LANGUAGES CXX)

find_package(psearch REQUIRED)
psearch_add_domain(yard yard.cpp)
