# Valgrind watches the real machine code, on the tiers that it can run. MemorySanitizer takes the
# later ones.
if(CMAKE_C_FLAGS MATCHES "-fsanitize=memory")
  set(watcher "")
  set(strict_watcher "")
  set(watched_tiers tiers)
elseif(sanitized OR GF2N_CONTRACTS)
  return() # the one cannot run under Valgrind, and the other is not the code that ships
else()
  gf2n_can_test(can_test constant-time valgrind)
  if(NOT can_test)
    return()
  endif()
  set(watcher ${GF2N_valgrind_PROGRAM} --quiet)
  set(strict_watcher ${watcher} --error-exitcode=1)
  set(valgrind_tiers ${tiers})
  list(FILTER valgrind_tiers EXCLUDE REGEX "^[^:]*(avx512|gfni|vpclmul)")
  set(watched_tiers valgrind_tiers)
endif()

add_library(gf2n_test_secrets STATIC ../support/secrets.c)
gf2n_configure_target(gf2n_test_secrets)
target_compile_definitions(gf2n_test_secrets PRIVATE $<${sanitized}:GF2N_TEST_WITH_MSAN>)
target_link_libraries(gf2n_test_secrets PUBLIC gf2n_test_main)

gf2n_add_test_program(test_timing
  LINK gf2n_test_secrets gf2n_gf256_support gf2n_test_main gf2n_reference gf2n_static
  SOURCES timing.c algebra.c arithmetic.c bytes.c erasure.c streaming.c)
target_include_directories(test_timing PRIVATE ${PROJECT_SOURCE_DIR}/src)
gf2n_add_test_per_tier(constant-time ${watched_tiers} ${strict_watcher} $<TARGET_FILE:test_timing>)

gf2n_add_test_program(test_timing_controls LINK gf2n_test_secrets gf2n SOURCES controls.c)
add_dependencies(test_timing test_timing_controls)
gf2n_add_test(constant-time.controls ${watcher} $<TARGET_FILE:test_timing_controls>)
set_tests_properties(constant-time.controls PROPERTIES ENVIRONMENT CK_FORK=no)
