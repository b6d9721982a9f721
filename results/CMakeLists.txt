find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)

# The pages' HTML and CSS become string literals.
foreach(file show.html report.html style.css)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS pages/${file})
  file(READ pages/${file} text)
  file(CONFIGURE OUTPUT ${file}.inc CONTENT "R\"page(@text@)page\"\n" @ONLY)
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(psearch_results STATIC ${sources})
add_library(psearch::results ALIAS psearch_results)
psearch_include_as(psearch_results psearch/results)
target_include_directories(psearch_results PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# nlohmann-json has only headers, so users of the installed library do not need it.
target_link_libraries(psearch_results PUBLIC psearch_engine
                      PRIVATE simdjson::simdjson xxhash $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# These run once, on little data, and are slow to optimise.
set_source_files_properties(pages/pages.cpp statistics/run_statistics.cpp PROPERTIES COMPILE_OPTIONS -O1)
