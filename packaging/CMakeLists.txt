# `cmake --install`, and the Debian package of the same files.
include(CMakePackageConfigHelpers)

set(libraries engine puzzles sliding triangle tiles unlock)
if(TARGET psearch_results)
  list(APPEND libraries results)
  install(DIRECTORY ../results/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/psearch/results FILES_MATCHING PATTERN *.hpp
          REGEX "json_(input|output)" EXCLUDE)
endif()
foreach(name ${libraries})
  set_target_properties(psearch_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS psearch_${name} EXPORT psearch-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
install(DIRECTORY ../engine/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/psearch FILES_MATCHING PATTERN *.hpp)
install(DIRECTORY ../puzzles/include/ TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/psearch)
write_basic_package_version_file(psearch-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT psearch-targets NAMESPACE psearch:: DESTINATION ${package_folder})
install(DIRECTORY ../cmake/ DESTINATION ${package_folder} PATTERN source_digest.cmake EXCLUDE
        PATTERN include_as.cmake EXCLUDE)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/psearch-config-version.cmake DESTINATION ${package_folder})
install(DIRECTORY ../docs ../examples TYPE DOC)
install(FILES ../README.md ../CHANGELOG.md TYPE DOC OPTIONAL)

if(NOT PSEARCH_PROGRAM)
  return()
endif()

# An MPI from a cluster's modules is found again without LD_LIBRARY_PATH, on every node.
set_target_properties(psearch PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS psearch)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME psearch)

set(manual ${CMAKE_CURRENT_BINARY_DIR}/psearch.1)
install(CODE "set(program [[$<TARGET_FILE:psearch>]])\nset(version ${PROJECT_VERSION})\nset(manual [[${manual}]])")
install(SCRIPT manual.cmake)
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The psearch project" CACHE STRING "The Maintainer field of the Debian package")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Solves batches of puzzles on threads and MPI ranks. A new puzzle is a plug-in.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, cmake, libtbb-dev, libfmt-dev, libxxhash-dev")  # to build plug-ins
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libsimdjson-dev)  # to link with psearch::results
  if(PSEARCH_MPI)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS openmpi-bin)
  endif()
  include(CPack)
endif()
