# Nothing here depends on a time. One iteration of a benchmark is enough for the check of its result.

set(once gf2n-bench --memory 28 --benchmark_min_time=0)
gf2n_add_test(bench.results ${once}
  "--benchmark_filter=^([^wp]|p[^o]|pow)[^/]*/(0|8|64|64-dense|233)/|^bound|^wide-.*-128|^poly-.*/64/auto")
# NTL takes many seconds over the longest polynomials, so only the survey runs those.
gf2n_add_test(bench.every-result ${once} "--benchmark_filter=-^poly-.*-65536/.*/ntl")
gf2n_mark_thorough(bench.every-result)
gf2n_add_test(bench.command-line ${CMAKE_CURRENT_SOURCE_DIR}/command_line.sh
  $<TARGET_FILE:gf2n-bench>)

set(GF2N_PYTHON "" CACHE FILEPATH "A Python that has matplotlib, for the test of the report")
gf2n_declare_dependency(matplotlib "matplotlib, and set GF2N_PYTHON" python3-matplotlib)
if(GF2N_PYTHON)
  gf2n_provide(matplotlib)
endif()

gf2n_can_test(can_test bench.report matplotlib)
if(can_test)
  set(survey ${CMAKE_CURRENT_BINARY_DIR}/survey.json)
  gf2n_add_test(bench.survey ${once} --survey ${survey} --rounds 1 --benchmark_repetitions=1)
  gf2n_add_test(bench.report ${GF2N_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_report.py ${survey})
  gf2n_mark_thorough(bench.survey)
  set_tests_properties(bench.survey PROPERTIES FIXTURES_SETUP survey)
  set_tests_properties(bench.report PROPERTIES FIXTURES_REQUIRED survey)
endif()
gf2n_mark_thorough(bench.report)
