cmake_minimum_required(VERSION 3.22)
project(pancake LANGUAGES CXX)

find_package(psearch REQUIRED)
psearch_add_domain(pancake pancake.cpp)
