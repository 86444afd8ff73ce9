#!/usr/bin/env bash
# What get reads, and whom it waits for.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

serve="gf2n-hail serve"

# Lists in `metered` the providers behind commands that keep what they send.
meter() {
    local provider
    metered=()
    for provider in "${all[@]}"; do
        metered+=("exec:$serve $provider | tee /dev/fd/3 3>&1 >$provider.sent")
    done
}

# get_reads "ROWS..." PROVIDER...: so many from each, to within the messages around them. On a busy
# machine get may start a spare read, so it has several tries.
get_reads() {
    local provider rows
    for _ in 1 2 3 4; do
        gets_the_file "${@:2}"
        rows=()
        for provider in "${all[@]}"; do
            rows+=($(($(wc -c <"$provider.sent") / 64 / 20 * 20)))
        done
        [[ ${rows[*]} != "$1" ]] || return 0
    done
    fail "it read ${rows[*]} rows, not $1"
}

# Four segments of 4080 rows, and one of 21.
size=$((4 * 16 * 235 * 240))

begin "a healthy file comes from l shares"
store $size 4 6 --block-size 64
meter
get_reads "16340 16340 16340 16340 0 0" "${metered[@]}"
said_nothing

title="directories are read first"
get_reads "16340 16340 0 0 0 0" "${metered[@]:0:4}" p4 p5

title="damage costs one more column, until its share has been dropped"
flip p1 $((4100 * 64)) 1
get_reads "16340 12240 16340 16340 8180 0" "${metered[@]}"
said "its share is damaged"

# after BYTES PROVIDER COMMAND: a provider that sends so much, and leaves the rest to the command.
after() {
    echo "exec:$serve $2 | { dd bs=1 count=$1 status=none; $3; }"
}
trickle='while dd bs=600 count=1 status=none; do sleep 1; done'
late="sleep 4; cat"

# A get that waited for these would take the timeout, or for ever.
trickling() {
    gets_the_file_once "$(after 9000 p0 "$trickle")" "exec:$serve p"{1..5}
    said "was slow, so others were read"
    ! grep -q repair stderr || fail "it took slowness for damage"
}
silent() {
    gets_the_file_once "exec:cat >/dev/null; :" p1 p2 p3 p4 p5
    said "was slow, so others were read"
}
dead_mount() {
    with_fault hang p0 1 get --record record --output out p?
    exited 0
    same in out
    said "p0 was slow"
}
the_only_one_asked() {
    rm record p?/*
    store 100000 1 2
    gets_the_file_once "$(after 9000 p0 "$trickle")" "exec:$serve p1"
    said "was slow, so others were read"
}
mended_without_the_slow() {
    flip p1 100 1
    gets_the_file_once "$(after 9000 p0 "$trickle")" p1 p2 p3 p4
    names_as_damaged p1
}

# These must be waited for after all.
slow_but_needed() {
    lie p1 p2
    gets_the_file_once "$(after 9000 p0 "$late")" "exec:$serve p"{1..5}
}
late_but_needed() {
    lie p1 p2
    gets_the_file_once "$(after 0 p0 "$late")" p1 p2 p3 p4 p5
    names_as_damaged "p1 p2"
}
needed_in_a_later_segment() {
    flip p1 $((2 * 4080 * 64)) $((4080 * 64))
    gets_the_file_once "$(after 9000 p0 "$late")" "exec:$serve p"{1..4}
}

begin "slow providers"
store $size 4 6 --block-size 64
jobs=()
for title in trickling silent dead_mount the_only_one_asked mended_without_the_slow \
    slow_but_needed late_but_needed needed_in_a_later_segment; do
    mkdir $title
    cp -r in record "${all[@]}" $title
    (cd $title && $title) &
    jobs+=($!)
done
for job in "${jobs[@]}"; do
    wait "$job"
done
