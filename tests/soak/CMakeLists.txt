psearch_add_tests(soak_test psearch_triangle psearch_tiles psearch_unlock graphs)

foreach(weighted false true)
  foreach(incremental false true)
    set(part member_types_${weighted}_${incremental})
    add_library(${part} OBJECT member_types.cpp)
    target_link_libraries(${part} PRIVATE graphs)
    target_compile_definitions(${part} PRIVATE WEIGHTED=${weighted} INCREMENTAL=${incremental})
    target_compile_options(${part} PRIVATE -O0)  # optimising takes longer than it saves
    target_link_libraries(soak_test PRIVATE ${part})
  endforeach()
endforeach()
