#!/usr/bin/env bash
# Times gf2n-hail, which is the argument, putting 1 GiB on 4+2 directories in memory, by turns with
# b2sum of that file. It prints a row for the table of gf2n-bench --targets.

set -euo pipefail
export LC_ALL=C
hail=$1
memory=/dev/shm
mebibytes=1024

# row MICROSECONDS-OF-PUT MICROSECONDS-OF-B2SUM; it may take three times as long.
row() {
    awk -v bytes=$((mebibytes << 20)) -v put="$1" -v sum="$2" 'BEGIN {
        printf "%-32s %8.1f  %-43s %8.1f %8.2f %7.2f  %s\n", "gf2n-hail put", bytes / put, "b2sum",
            bytes / sum, sum / put, 1 / 3, put <= 3 * sum ? "met" : "MISSED" }'
}

microseconds_of() {
    local start=${EPOCHREALTIME/./}
    "$@" >/dev/null || exit
    echo $((${EPOCHREALTIME/./} - start))
}

if [[ ! -x $hail || ! -w $memory || -z ${EPOCHREALTIME:-} ]] || ! command -v b2sum >/dev/null ||
    (($(df -Pm $memory | awk 'NR == 2 { print $4 }') < 3 * mebibytes)); then
    echo "gf2n-hail put: not measured; it needs gf2n-hail, b2sum, and 3 GiB free in $memory"
    exit
fi

scratch=$(mktemp -d $memory/gf2n-bench.XXXXXX)
trap 'rm -rf "$scratch"' EXIT
providers=("$scratch"/p{1..6})
head -c ${mebibytes}M /dev/urandom >"$scratch/file"

best_put=$((1 << 60))
best_sum=$best_put
for round in 0 1 2; do
    [[ ! -t 2 ]] || printf '\rMeasuring gf2n-hail put: %d%%' $((100 * round / 3)) >&2
    rm -rf "${providers[@]}" "$scratch/record"
    mkdir "${providers[@]}"
    sum=$(microseconds_of b2sum "$scratch/file")
    put=$(microseconds_of "$hail" put --quiet --record "$scratch/record" --data 4 "$scratch/file" "${providers[@]}")
    best_sum=$((sum < best_sum ? sum : best_sum))
    best_put=$((put < best_put ? put : best_put))
done
[[ ! -t 2 ]] || printf '\r\033[K' >&2

if ! "$hail" get --quiet --record "$scratch/record" --output - "${providers[@]}" | cmp -s - "$scratch/file"; then
    echo "gf2n-hail put: the result is wrong" >&2
    exit 1
fi
row $best_put $best_sum
