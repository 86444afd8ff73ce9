add_executable(gf2n-demo arithmetic.c main.c race.c)
gf2n_configure_program(gf2n-demo)
target_compile_definitions(gf2n-demo PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(gf2n-demo PRIVATE gf2n_support gf2n)

gf2n_can_build(found "the demo's comparison" gf_complete)
if(found)
  target_link_libraries(gf2n-demo PRIVATE gf2n_dep_gf_complete)
endif()
