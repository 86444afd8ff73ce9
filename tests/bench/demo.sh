#!/usr/bin/env bash
# gf2n-demo, which is the argument, on two stripes. No check depends on a time.

set -euo pipefail
demo=$1
# shellcheck source=tests/bench/refuses.sh
source "$(dirname "$0")/refuses.sh" "$demo"
# shellcheck source=tests/support/scratch.sh
source "$(dirname "$0")/../support/scratch.sh"

seq 100000 >numbers
"$demo" --memory 28 numbers >stdout
grep -qF 'of numbers, repeated to make 20 MiB of data' stdout || fail "$(cat stdout)"
grep -qE '^(The peer is ISA-L 2\.[0-9.]+ with(out)? GFNI|ISA-L was not found)' stdout ||
    fail "it does not name its peer: $(cat stdout)"
tail -n 1 stdout | grep -qE '^GF\(2\^[0-9]+\) .* ok$' || fail "$(cat stdout)"

: >empty
refuses "empty: it is empty" --memory 14 empty
refuses "absent: No such file" absent
refuses ".: Is a directory" --memory 14 .
refuses Usage --memory 13
refuses Usage --memory 14x
refuses Usage --memory
refuses Usage numbers numbers
