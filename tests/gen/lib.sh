# shellcheck shell=bash
# For the tests of gf2n-gen. They get the program and the source tree as arguments.

set -euo pipefail

gen=$1
# shellcheck disable=SC2034 # the scripts that include this one use it
source_dir=$2
# shellcheck source=tests/support/scratch.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/scratch.sh"

# expect STATUS TEXT ARGUMENT...: runs gf2n-gen, which must exit with STATUS and print TEXT, on
# standard error if STATUS is 2 and on standard output otherwise.
expect() {
    local wanted=$1 text=$2 status=0 stream=stdout
    shift 2
    "$gen" "$@" >stdout 2>stderr || status=$?
    [[ $status == "$wanted" ]] || fail "gf2n-gen $* exited with $status: $(cat stdout stderr)"
    [[ $wanted != 2 ]] || stream=stderr
    grep -qF -- "$text" $stream || fail "gf2n-gen $* did not say '$text': $(cat stdout stderr)"
}

# expect_lines "LINE;LINE..." ARGUMENT...: gf2n-gen must succeed and print exactly these.
expect_lines() {
    local wanted=$1
    shift
    expect 0 "" "$@"
    [[ $(paste -sd';' stdout) == "$wanted" ]] || fail "gf2n-gen $* printed $(cat stdout), not $wanted"
}
