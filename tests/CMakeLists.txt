include(${PROJECT_SOURCE_DIR}/cmake/Testing.cmake)

include_directories(.)

# MemorySanitizer needs all the code in a program to be built for it, which Check is not.
if(CMAKE_CROSSCOMPILING OR CMAKE_C_FLAGS MATCHES "-fsanitize=memory")
  add_library(gf2n_check STATIC check/check.c)
  target_include_directories(gf2n_check PUBLIC check)
  gf2n_configure_target(gf2n_check)
  gf2n_provide(check gf2n_check)
else()
  gf2n_find_check()
endif()

gf2n_can_test(can_test all check)
if(NOT can_test)
  return()
endif()

add_library(gf2n_test_main STATIC
  support/buffers.c support/guard_pages.c support/main.c support/stripe.c)
gf2n_configure_target(gf2n_test_main)
target_compile_definitions(gf2n_test_main PRIVATE _DEFAULT_SOURCE)
target_compile_definitions(gf2n_test_main INTERFACE
  GF2N_FULL_MANIFEST=$<STREQUAL:${GF2N_TABLES_DIR},${PROJECT_SOURCE_DIR}/tables>)
target_link_libraries(gf2n_test_main PUBLIC gf2n_reference gf2n_dep_check)

foreach(suite algebra contract dropin erasure gf256 golden memory rs16 runtime threads unit)
  add_subdirectory(${suite})
endforeach()

if(CMAKE_CROSSCOMPILING)
  return() # the rest need libraries and programs for the target
endif()

foreach(suite timing arm_systems hail fuzz large limits manual old_cpus oracle package)
  add_subdirectory(${suite})
endforeach()

if(GF2N_BUILD_TOOLS)
  add_subdirectory(gen)
endif()

if(TARGET gf2n-bench)
  add_subdirectory(bench)
endif()
