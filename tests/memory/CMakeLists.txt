gf2n_add_test_program(test_bounds LINK gf2n_test_main gf2n_reference gf2n SOURCES bounds.c)
gf2n_add_test_per_tier(bounds tiers test_bounds)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux") # for the linker's --wrap, and huge pages
  gf2n_add_test_program(test_memory LINK gf2n_test_main gf2n_reference gf2n_static SOURCES
    memory.c failures.c footprint.c heap.c inversion_tables.c)
  target_include_directories(test_memory PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(test_memory PRIVATE _DEFAULT_SOURCE)
  target_link_options(test_memory PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=free,--wrap=mmap,--wrap=madvise)
  gf2n_add_test(memory test_memory)
endif()

# The figures are for optimized builds, where kernels are inlined.
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT sanitized AND NOT WIN32)
  gf2n_add_test_program(test_stack LINK gf2n_test_main gf2n_reference gf2n Threads::Threads
    SOURCES stack.c)
  target_compile_definitions(test_stack PRIVATE _DEFAULT_SOURCE)
  gf2n_add_test_per_tier(stack tiers test_stack)
  # The depths to wipe are those of the kernels that ship.
  if(NOT GF2N_EMULATE_X86 AND NOT GF2N_CONTRACTS)
    gf2n_add_test_program(test_dead_stack LINK gf2n_test_main gf2n_reference gf2n
      SOURCES dead_stack.c)
    gf2n_add_test_per_tier(dead-stack tiers test_dead_stack)
  endif()
endif()
