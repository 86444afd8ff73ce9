#!/usr/bin/env bash
# Peak memory, in the shapes that need the most, on files that fill both segment buffers.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

within_limit() {
    "$helper" peak kibibytes "$hail" "$@" --quiet --record record 2>stderr || fail "$(cat stderr)"
    (($(<kibibytes) < 300 * 1024)) || fail "$1 took $(<kibibytes) KiB"
}

for shape in 1:16:12000000 10:16:120000000; do
    IFS=: read -r data count size <<<"$shape"
    begin "$data of $count"
    make_providers "$count"
    within_limit put --data "$data" - "${all[@]}" < <("$helper" data "$size" 1)
    for provider in "${all[@]}"; do
        flip "$provider" 0 1
    done
    within_limit get --output /dev/null "${all[@]}"
    within_limit repair "${all[@]}" >/dev/null
done
