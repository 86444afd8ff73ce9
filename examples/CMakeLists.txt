foreach(example multiply shards million_shards pinsketch shamir)
  add_executable(example_${example} ${example}.c)
  gf2n_configure_target(example_${example})
  target_link_libraries(example_${example} PRIVATE gf2n::gf2n)
endforeach()

if("233" IN_LIST gf2n_field_ids)
  add_executable(example_decompress decompress/main.c decompress/sect233r1.c)
  gf2n_configure_target(example_decompress)
  target_link_libraries(example_decompress PRIVATE gf2n::gf2n)
endif()

add_subdirectory(aes)
