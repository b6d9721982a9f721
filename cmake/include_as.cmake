# psearch_include_as(TARGET PREFIX)
#
# Lets TARGET and its users include the headers of the calling folder as "PREFIX/...", which is where they are installed.
# Headers and sources can then lie side by side, with no include/ and src/ trees that mirror each other.
function(psearch_include_as target prefix)
  set(root ${CMAKE_CURRENT_BINARY_DIR}/include)
  cmake_path(GET prefix PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${prefix} SYMBOLIC)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}>)
endfunction()
