# Saved results: reading, checking and drawing them.
foreach(file show.html report.html style.css)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS pages/${file})
  file(READ pages/${file} text)
  file(CONFIGURE OUTPUT ${file}.inc CONTENT "R\"page(@text@)page\"\n" @ONLY)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(psearch_review STATIC ${sources})
target_include_directories(psearch_review PUBLIC .. PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(psearch_review PUBLIC psearch::engine PRIVATE nlohmann_json::nlohmann_json)
# It runs once, on little data, and is slow to optimise.
set_source_files_properties(pages.cpp PROPERTIES COMPILE_OPTIONS -O1)
