# src/cpu/aarch64.c as each system would compile it, with system.h in place of that system's headers.

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

set(headers ${CMAKE_CURRENT_BINARY_DIR}/include)
foreach(header sys/auxv.h sys/sysctl.h sys/types.h machine/cpu.h aarch64/armreg.h windows.h)
  file(GENERATE OUTPUT ${headers}/${header} CONTENT "")
endforeach()

gf2n_add_test_program(test_arm_systems LINK gf2n_test_main gf2n_reference gf2n SOURCES systems.c)
target_include_directories(test_arm_systems PRIVATE ${PROJECT_SOURCE_DIR}/src)
gf2n_add_test(arm-systems test_arm_systems)

foreach(system freebsd:__FreeBSD__ openbsd:__OpenBSD__ netbsd:__NetBSD__ windows:_WIN32)
  string(REGEX MATCH "(.*):(.*)" ignored ${system})
  set(copy gf2n_on_${CMAKE_MATCH_1})
  add_library(${copy} OBJECT ${PROJECT_SOURCE_DIR}/src/cpu/aarch64.c)
  # The host's own headers come first, before the system changes under them.
  file(GENERATE OUTPUT ${headers}/${copy}.h CONTENT "#include \"arm_systems/system.h\"
#undef __linux__
#define ${CMAKE_MATCH_2} /* NOLINT */
#define gf2n_cpu_detect_aarch64 detect_on_${CMAKE_MATCH_1}\n")
  target_compile_options(${copy} PRIVATE -include ${headers}/${copy}.h)
  target_include_directories(${copy} PRIVATE ${headers} .. ${PROJECT_SOURCE_DIR}/src)
  gf2n_configure_target(${copy})
  target_link_libraries(test_arm_systems PRIVATE ${copy})
endforeach()
