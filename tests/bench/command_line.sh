#!/usr/bin/env bash
# The names, flags and JSON of gf2n-bench, which is the argument. No check depends on a time.

set -euo pipefail
bench=$1
# shellcheck source=tests/bench/refuses.sh
source "$(dirname "$0")/refuses.sh" "$bench"
# shellcheck source=tests/support/scratch.sh
source "$(dirname "$0")/../support/scratch.sh"

"$bench" --benchmark_list_tests >names
! grep -vE '^[a-z][a-z0-9+-]*/[0-9]+([_-][a-z0-9_]+)?/[a-z][a-z0-9-]*$' names || fail "irregular names"
for operation in {add,mul,sqr,sqrt,inv,div}{,-latency} scale scale-add dot horner pow trace \
    solve-quadratic encode-10+4-64k; do
    for backend in auto portable comb split gf8-full gf8-log gf16-log; do
        grep -qxF "$operation/80/$backend" names || fail "there is no $operation/80/$backend"
    done
done

"$bench" --benchmark_filter='^mul/64/comb' --benchmark_min_time=0 --benchmark_out=out.json >stdout 2>&1
! grep -i min_time stdout || fail "a bare number of seconds draws a warning"
for key in version cpu compiler build memory; do
    grep -q "\"gf2n_$key\": \"[^\"]" out.json || fail "the JSON has no gf2n_$key"
done
grep -q '"gf2n_cpu_features"' out.json || fail "the JSON has no features"

"$bench" --targets --rounds=1 --benchmark_filter='^mul/64/portable' >stdout
grep -qE '^mul/64/portable .* mul/64/comb .* 0.80  (met|MISSED)$' stdout || fail "$(cat stdout)"

if grep -q /isa-l names; then
    "$bench" --targets --rounds=1 --memory 12 --benchmark_min_time=0s \
        --benchmark_filter='^encode-4.2-memory' >stdout
    grep -qE ' 1.25  (met|MISSED) \(ISA-L 2\.[0-9.]+ with(out)? GFNI\)$' stdout || fail "$(cat stdout)"
    grep -qF 'means 12 MiB' stdout || fail "it does not say how small the memory was"
fi

"$bench" --cliffs --rounds=1 --benchmark_filter='^(4-sparse|8-ccsds)$' >stdout
figures='( +[0-9.]+){4}  (met|MISSED)'
for field in 4-sparse 8-ccsds; do
    grep -qE "^$field +[a-z_]+$figures +scale_add$figures" stdout || fail "$(cat stdout)"
done
! grep -q '^64' stdout || fail "--cliffs ignores its filter"

refuses "no field matches" --cliffs --benchmark_filter=nothing
refuses "not a regular expression" --cliffs --benchmark_filter='('
refuses "--cliffs does not take --targets" --cliffs --targets
refuses "unknown argument --frobnicate" --frobnicate
refuses "has a bad value" --benchmark_format=xml
refuses "takes a number of seconds" --benchmark_min_time=soon
refuses "--memory takes" --memory 0
refuses "cannot write it" --benchmark_out=absent/out.json
refuses "does not take --benchmark_report" --targets --benchmark_report_aggregates_only=true
refuses "nothing was run" --benchmark_filter=nothing
refuses "no target matches" --targets --benchmark_filter=nothing
refuses "not a regular expression" --targets --benchmark_filter='('
refuses "--rounds takes" --targets --rounds 0
refuses "--rounds takes" --targets --rounds
refuses "does not take --benchmark_out" --targets --benchmark_out=out.json
refuses "--survey takes" --survey --rounds 1
refuses "cannot write it" --survey absent/survey.json
refuses "does not take --benchmark_filter" --survey survey.json --benchmark_filter=mul
