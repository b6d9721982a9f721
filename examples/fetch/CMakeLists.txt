# The pancake plug-in, built with no psearch installed: cmake -B build -DPSEARCH_URL=<the repository>
cmake_minimum_required(VERSION 3.22)
project(pancake LANGUAGES CXX)

set(PSEARCH_URL "" CACHE STRING "The psearch repository")
set(PSEARCH_REVISION main CACHE STRING "The revision of the psearch that will load the plug-in")

include(FetchContent)
FetchContent_Declare(psearch GIT_REPOSITORY ${PSEARCH_URL} GIT_TAG ${PSEARCH_REVISION})
FetchContent_MakeAvailable(psearch)

psearch_add_domain(pancake ../pancake/pancake.cpp)
