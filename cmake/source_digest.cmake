# psearch_source_digest(TARGET NAMESPACE NAME FILE...)
#
# Gives TARGET the constant `extern const int NAMESPACE::NAME`, which changes whenever one of the files does.
function(psearch_source_digest target namespace name)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -Doutput=${output} -Dnamespace=${namespace} -Dname=${name} "-Dfiles=${ARGN}"
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  foreach(file ${files})
    file(SHA1 ${file} digest)
    string(APPEND digests ${digest})
  endforeach()
  string(SHA1 digest "${digests}")
  string(SUBSTRING ${digest} 0 7 digest)
  file(WRITE ${output} "namespace ${namespace} {\nextern const int ${name} = 0x${digest};\n}\n")
endif()
