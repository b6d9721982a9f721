file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.hpp)
add_library(psearch_engine STATIC ${sources})
# A plug-in carries its own copy of the engine and shares objects with the program's, so after any change an old one
# could give wrong answers.
psearch_source_digest(psearch_engine psearch interface_version ${sources} ${headers})
add_library(psearch::engine ALIAS psearch_engine)
target_compile_features(psearch_engine PUBLIC cxx_std_20)
psearch_include_as(psearch_engine psearch)
target_link_libraries(psearch_engine PUBLIC fmt::fmt Threads::Threads PRIVATE TBB::tbb OpenMP::OpenMP_CXX xxhash ${CMAKE_DL_LIBS})
# GCC 12 reports overlaps in std::string that cannot happen (its bug 105329).
target_compile_options(psearch_engine PUBLIC "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_LESS:$<CXX_COMPILER_VERSION>,13>>:-Wno-restrict>")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(psearch_engine PUBLIC -mpopcnt -msse4.2)  # every x86-64 since 2011 has both
  # GCC moves 128-bit states to vector registers by way of the stack, and the load then stalls on the narrower stores.
  target_compile_options(psearch_engine PUBLIC "$<$<CXX_COMPILER_ID:GNU>:-mno-stv>")
endif()
