#!/usr/bin/env bash
# gf2n-gen plans from what gf2n-bench, the third argument, measures. No check depends on a time.

# shellcheck source=tests/gen/lib.sh
source "$(dirname "$0")/lib.sh"
bench=$3

status=0
"$bench" --costs absent/costs.txt 2>stderr || status=$?
if [[ $status != 2 ]] || ! grep -qF "cannot write it" stderr; then
    fail "an unwritable file gave $status: $(cat stderr)"
fi

"$bench" --costs costs.txt >report
grep -q "^Median error" report || fail "there is no report: $(cat report)"
expect 0 "cost " chain --degree 64 --costs costs.txt --max-bytes 16K
