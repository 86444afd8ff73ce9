#!/usr/bin/env bash
# Usage: run.sh BUILD_DIRECTORY SECONDS [TARGET...]
# Runs the fuzzers side by side, each for that many seconds of CPU time or until it finds a fault.
# A target's log, corpus and findings are in BUILD_DIRECTORY/fuzz/TARGET, and a run carries on from
# the corpus of the last. To replay a finding, give its file to the fuzzer.
set -euo pipefail

if [[ $# -lt 2 || ! $2 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 BUILD_DIRECTORY SECONDS [TARGET...]" >&2
    exit 2
fi
here=$(realpath "$(dirname "$0")")
build=$(realpath "$1")
seconds=$2
shift 2
programs=$build/tests/fuzz_
if [[ $# -eq 0 ]]; then
    set -- "$programs"*
    set -- "${@#"$programs"}"
fi
for name in "$@"; do
    if [[ ! -x $programs$name ]]; then
        echo "$programs$name is missing: configure with -DGF2N_FUZZ=ON, and build fuzzers" >&2
        exit 2
    fi
done

fuzz() {
    mkdir -p "$build/fuzz/$1/corpus"
    cd "$build/fuzz/$1"
    ulimit -S -t "$seconds" # fuzz.c turns the signal into a clean exit
    TIMEFORMAT='CPU seconds: %0U user, %0S system'
    local options=(-print_final_stats=1 -len_control=20)
    if { time "$here/one.sh" "$programs$1" "${options[@]}" corpus; } >log 2>&1; then
        echo "$1: $(sed -n 's/^stat::number_of_executed_units: //p' log) runs. $(tail -n 1 log)"
    else
        echo "$1: FAILED, see $PWD/log"
        return 1
    fi
}

children=()
for name in "$@"; do
    fuzz "$name" &
    children+=($!)
done
status=0
for child in "${children[@]}"; do
    wait "$child" || status=1
done
exit $status
