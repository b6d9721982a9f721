# psearch_add_domain(NAME [SOURCES] file...)
#
# Adds the target NAME, which builds the plug-in libNAME.so. One of the files holds the line PSEARCH_DOMAIN(...).
function(psearch_add_domain name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" SOURCES)
  add_library(${name} MODULE ${arg_UNPARSED_ARGUMENTS} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE psearch::engine)
  target_compile_definitions(${name} PRIVATE PSEARCH_PLUGIN)
  # The search loops are compiled here, with the domain, so a project that chose no build type still gets them fast.
  target_compile_options(${name} PRIVATE "$<$<CONFIG:>:-O3;-DNDEBUG>")
  # Only the entry points are visible: calls inside stay direct, and never bind to the host's copy of the engine.
  set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_link_options(${name} PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
endfunction()
