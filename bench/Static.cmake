# gf2n-bench-static: the same objects in a program that needs nothing on the machine that it is
# copied to. It is built only when asked for, with each peer whose static archives are found.

set(GF2N_ARCHIVE_DIR "" CACHE PATH "Where else to look for the archives of gf2n-bench-static")

set(benchmark_archives benchmark)
set(fec_archives fec)
set(gf_complete_archives gf_complete)
set(isal_archives isal)
set(jerasure_archives Jerasure gf_complete)
set(ntl_archives ntl gf2x gmp)
set(openssl_archives "") # its archive loads modules at run time, and has a gf_mul as ISA-L's does

# Sets result to the paths of them all, or to nothing.
function(gf2n_find_archives result)
  set(${result} "" PARENT_SCOPE)
  set(paths "")
  foreach(name IN LISTS ARGN)
    find_library(GF2N_${name}_ARCHIVE lib${name}.a HINTS ${GF2N_ARCHIVE_DIR})
    mark_as_advanced(GF2N_${name}_ARCHIVE)
    if(NOT GF2N_${name}_ARCHIVE)
      return()
    endif()
    list(APPEND paths ${GF2N_${name}_ARCHIVE})
  endforeach()
  set(${result} ${paths} PARENT_SCOPE)
endfunction()

gf2n_find_archives(archives ${benchmark_archives})
if(NOT archives)
  return()
endif()

gf2n_add_bench_program(gf2n-bench-static static EXCLUDE_FROM_ALL)
foreach(peer IN LISTS peers)
  gf2n_find_archives(found ${${peer}_archives})
  if(found)
    target_sources(gf2n-bench-static PRIVATE $<TARGET_OBJECTS:gf2n_bench_${peer}>)
    list(APPEND archives ${found})
  else()
    message(STATUS "Leaving ${peer} out of gf2n-bench-static")
  endif()
endforeach()
target_link_libraries(gf2n-bench-static PRIVATE gf2n_static ${archives} Threads::Threads
  ${CMAKE_DL_LIBS})
target_link_options(gf2n-bench-static PRIVATE -static)
