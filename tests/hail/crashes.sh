#!/usr/bin/env bash
# kill -9 and a full disk, at every step that put, get, repair, move and delete take.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

# at_every_step "FAULT..." PATH LEAST_STEPS CHECK ARGUMENT...: from a copy of `start` each time, runs
# gf2n-hail with each fault at each step under PATH, and then CHECK.
at_every_step() {
    local kinds=$1 fault step
    shift
    for fault in $kinds; do
        for ((step = 1; ; step++)); do
            title="$4, $fault at step $step in $1"
            rm -rf home p?
            cp -r start/* .
            with_fault "$fault" "$1" $step "${@:4}"
            [[ -e fired ]] || break
            case $fault:$status in
            kill-*:137 | full:0) ;;
            full:2) said "No space left on device" ;;
            *) fail "it exited with $status: $(cat stderr)" ;;
            esac
            $3
        done
        [[ $status == 0 && $step -gt $2 ]] || fail "it exited with $status after too few steps"
    done
}

# Three providers with a file on them, and `home`, where the command under test writes.
prepare() {
    begin "$1"
    store 600000 2 3
    mkdir home start
    echo old >home/out
    before=$(snapshot home p?)
}

keep_as_start() {
    cp -r home p? start
}

# Before the record has its name there may be a part of it, with a key that was never used.
after_put() {
    if [[ $status == 0 ]] || grep -qs "state complete" home/record; then
        expect 0 get --record home/record --output - p?
        said_nothing
        same stdout in
    fi
    if [[ -e home/record ]]; then
        local parts=(p?/*.part) force=()
        ((${#parts[@]} == 3)) || force=(--force)
        expect 0 delete --record home/record "${force[@]}" p?
    else
        rm -f home/.record.*.part
    fi
    unchanged "$before" home p?
}

prepare put
keep_as_start
at_every_step "kill-all full" home 10 after_put put --record home/record --data 2 in p?
at_every_step "kill-all kill-owner full" p1 8 after_put put --record home/record --data 2 in p?

mkdir tree
cp in tree
if "$hail" put --record probe --data 1 tree p0 p1 2>stderr; then
    "$hail" get --record probe --output in
    expect 0 delete --record probe
    at_every_step "kill-all full" p1 8 after_put put --record home/record --data 2 tree p?
else
    said "without libarchive"
fi

after_get() {
    [[ $status != 0 && $(head -c 4 home/out | tr -d '\0') == old ]] || same in home/out
    [[ $status == 137 || $(ls home) == out ]] || fail "it left $(ls home)"
}

prepare get
keep_as_start
at_every_step "kill-all full" home 6 after_get get --record record --output home/out p?

title="get is terminated"
echo old >home/out
with_fault terminate home 3 get --record record --output home/out p?
[[ $status == 143 ]] || fail "it exited with $status"
unchanged "$before" home p?

# Every share is as it was, or as it should be, and a second repair finishes the work.
after_repair() {
    ! snapshot p? | grep '\.hail$' | grep -vxFf <(echo "$before" && echo "$broken") ||
        fail "a share is neither old nor new"
    expect 0 repair --record record --onto p2 p0 p1
    unchanged "$before" home p?
}

prepare repair
flip p0 9999 1
rm p2/*
broken=$(snapshot p?)
keep_as_start
at_every_step "kill-all kill-owner full" p0 8 after_repair repair --record record --onto p2 p0 p1
at_every_step "kill-all full" p2 8 after_repair repair --record record --onto p2 p0 p1

after_swap() {
    gets_the_file p0 p1
}

prepare "repair of the last two shares, each under the other's name"
swap_contents p0 p1
rm p2/*
keep_as_start
at_every_step kill-all p0 16 after_swap repair --record record --onto p2 p0 p1

# The record alone finds every share, and the same command finishes the work.
after_move() {
    expect 0 audit --full --record home/record
    expect 0 move --record home/record p1 p3
    lists home/record p0 p3 p2
    [[ -z $(ls -A p1) && $(ls -A home) == $'out\nrecord' ]] || fail "it left $(ls -A p1 home)"
    same start/p1/*.hail p3/*
}

prepare move
mv record home
mkdir p3
keep_as_start
at_every_step "kill-all kill-owner full" p3 6 after_move move --record home/record p1 p3
at_every_step "kill-all full" home 5 after_move move --record home/record p1 p3
at_every_step "kill-all full" p1 3 after_move move --record home/record p1 p3

after_relisting() {
    expect 0 get --record home/record --output out
    same in out
    expect 0 repair --record home/record --onto p3
    lists home/record p0 p3 p2
    [[ $(ls -A home) == $'out\nrecord' ]] || fail "it left $(ls -A home)"
}

prepare "repair, as it updates the record"
mv record home
mkdir p3
rm p1/*
keep_as_start
at_every_step "kill-all full" home 5 after_relisting repair --record home/record --onto p3

after_delete() {
    [[ -e home/record || -z $(snapshot p?) ]] || fail "the record went before the shares"
}

prepare delete
mv record home
keep_as_start
at_every_step "kill-all full" p1 2 after_delete delete --record home/record p?

prepare "each file is synced before it is named, and the record comes first and last"
with_fault trace "" 1 put --record home/record --data 2 in p?
calls() {
    sed -n "s|^\([a-z]*\) $PWD/$1/.*|\1-file|p; s|^\([a-z]*\) $PWD/$1\$|\1|p" fired | uniq | paste -sd' '
}
written="create write-file sync-file"
[[ $(calls home) == "$written link unlink sync $written rename sync" ]] || fail "$(calls home)"
[[ $(calls p2) == "sync $written rename sync" ]] || fail "$(calls p2)"
[[ $(grep -o "$PWD/\(home\|p\)" fired | uniq | wc -l) == 3 ]] || fail "$(cat fired)"
[[ $(sed -n 6p fired) == "sync $PWD/home" ]] || fail "$(cat fired)"

prepare "real limits"
(
    ulimit -f 100
    expect 2 put --record home/record --data 2 in p?
    said "File too large"
    said "nothing was left behind"
    expect 2 get --record record --output home/out p?
)
unchanged "$before" home p?
expect 2 get --record record --output /dev/full p?
said "No space left on device"
status=0
"$hail" get --record record --output - p? 2>stderr >&- || status=$?
[[ $status == 2 ]] || fail "a closed standard output gave $status"
