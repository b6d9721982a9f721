cmake_minimum_required(VERSION 3.22)
project(topspin LANGUAGES CXX)

find_package(psearch REQUIRED)
psearch_add_domain(topspin topspin.cpp)
