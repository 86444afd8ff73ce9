#!/usr/bin/env bash
# What delete removes, and what it leaves.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

begin "nothing is deleted unless every share is found"
store 5000 2 4
mkdir unmounted
before=$(snapshot record p?)
for providers in "p0" "p0 p1 p2" "p0 p1 p2 unmounted"; do
    # shellcheck disable=SC2086 # several providers
    expect 1 delete --record record $providers
    said "nothing was deleted"
    unchanged "$before" record p?
done
for providers in "p0 p1 p2 absent" "p0 p1 p2 p3 absent"; do
    # shellcheck disable=SC2086 # several providers
    expect 2 delete --record record $providers
    said "not every provider answered"
    unchanged "$before" record p?
done

title="--force deletes what it finds, and keeps the record while a share may remain"
expect 1 delete --force --record record p0
said "deleted 1 of the 4 shares"
! grep -q remove stderr || fail "it advised removing the record"
gets_the_file p?
expect 2 delete --force --record record p1 p2 absent
said "record is kept"
expect 1 delete --force --record record p?
[[ -e record && -z $(snapshot p?) ]] || fail "the wrong things were deleted"

for state in complete pending; do
    begin "--keep-record retires a disk, with a $state record"
    store 5000 2 3
    [[ $state == complete ]] || pend record
    mkdir old unmounted
    before=$(snapshot record p?)
    for shares in "p0/*" "p?/*"; do
        # shellcheck disable=SC2086 # a pattern
        cp $shares old
        expect 0 delete --force --keep-record --record record old
        said_nothing
        unchanged "$before" record p? old
    done
    expect 0 delete --force --keep-record --record record unmounted
    said "held no share"
    expect 2 delete --force --keep-record --record record absent
    unchanged "$before" record p?
done

begin "--keep-record does not stand for --force"
store 5000 2 3
before=$(snapshot record p?)
expect 1 delete --keep-record --record record p0
unchanged "$before" record p?
expect 0 delete --keep-record --record record p?
[[ -e record && -z $(snapshot p?) ]] || fail "the wrong things were deleted"

begin "a running put is left alone"
mkdir a b
mkfifo fifo
"$hail" put --quiet --record record --data 1 fifo a b &
exec 8>fifo
eventually 'ls b | grep -q part'
for command in delete "delete --force" "get --output out" audit repair; do
    # shellcheck disable=SC2086 # a command and its options
    expect 2 $command --record record a b
    said "still running"
done
echo finished | tee in >&8
exec 8>&-
wait $!
gets_the_file a b
