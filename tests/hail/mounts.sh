#!/usr/bin/env bash
# What network and FUSE file systems lack, by way of faults.c.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

prepare() {
    begin "$1"
    make_providers 2
    mkdir home
    "$helper" data 5000 1 >in
}

is_stored() {
    expect 0 get --record home/record --output - p?
    same stdout in
    [[ $(ls -A home) == record ]] || fail "home holds $(ls -A home)"
}

for fault in no-links:{EPERM,EIO,EINVAL,ENOSYS,ENOTSUP} lost-reply:{EIO,EEXIST}; do
    prepare "hard links: $fault"
    FAULT_ERROR=${fault#*:} with_fault "${fault%:*}" home 1 put --record home/record --data 1 in p?
    exited 0
    is_stored
done

prepare "without hard links, a record that appears meanwhile is still not replaced"
FAULT_ERROR=EIO with_fault no-links home 1 put --record home/record --data 1 in p0 \
    "exec:echo other >home/record; gf2n-hail serve p1"
exited 2
[[ $(<home/record) == other ]] || fail "it was replaced"

# needs_no_sync PATH ARGUMENT...
needs_no_sync() {
    local before
    before=$(snapshot home p?)
    with_fault no-sync "$1" 1 "${@:2}"
    exited 2
    said "has no fsync"
    said "give --no-sync"
    unchanged "$before" home p?
    with_fault no-sync "$1" 1 "${@:2}" --no-sync
    exited 0
}

for error in EINVAL ENOSYS ENOTSUP; do
    export FAULT_ERROR=$error
    for place in home p1; do
        prepare "fsync gives $error in $place"
        needs_no_sync $place put --record home/record --data 1 in p?
        is_stored
    done
    lie p1
    needs_no_sync p1 repair --record home/record p?
    needs_no_sync home get --record home/record --output home/out p?
    same in home/out
    with_fault no-sync "" 1 delete --record home/record p?
    exited 0
done

prepare "a command's server has its own --no-sync"
with_fault no-sync p1 1 put --no-sync --record home/record --data 1 in p0 "exec:gf2n-hail serve p1"
exited 2
said "to its serve"
with_fault no-sync p1 1 put --record home/record --data 1 in p0 "exec:gf2n-hail serve --no-sync p1"
exited 0
is_stored

prepare "--no-sync still syncs where it can, and hides no failure"
FAULT_ERROR=EIO with_fault no-sync home 1 put --no-sync --record home/record --data 1 in p?
exited 2
said "Input/output error"

# Starts a put that stops with its shares committed and its record still pending. It reports in
# the directory `putting`.
hold_put() {
    mkdir putting
    (
        cd putting
        ln -s ../in ../p? .
        mkdir home
        with_fault wait home 7 put --record home/record --data 1 in p?
        echo "$status" >status
    ) &
    eventually 'test -e putting/fired'
    rmdir home
    ln -s putting/home home
}

# put_ends_with STATUS
put_ends_with() {
    touch putting/go
    wait $!
    [[ $(<putting/status) == "$1" ]] || fail "put exited with $(cat putting/status putting/stderr)"
}

prepare "delete sees a running put where exclusive locks need a descriptor that can write"
hold_put
chmod 400 home/record
with_fault nfs-locks home 1 delete --force --record home/record p?
exited 2
said "still running"

title="without locks, delete leaves the shares of a running put"
with_fault no-locks home 1 delete --record home/record p?
exited 2
said "give --force"
put_ends_with 0
is_stored

prepare "without locks, a put whose shares are forced away fails"
hold_put
with_fault no-locks home 1 delete --force --record home/record p?
exited 0
put_ends_with 2
grep -q "its share was removed" putting/stderr || fail "$(cat putting/stderr)"

prepare "without locks, a put that finishes while delete runs keeps its shares and its record"
expect 0 put --record home/record --data 1 in p?
pend home/record
mkdir held
mv p?/* held
for name in held/*; do
    touch "p1/$(basename "$name" hail)0123456789abcdef.part"
done
# The shares arrive between the first request, which with the greeting is 50 bytes, and the second.
with_fault no-locks home 1 delete --record home/record p1 "exec:{ dd bs=1 count=50; dd bs=1 count=1 >next
    mv held/* p0; cat next -; } 2>/dev/null | gf2n-hail serve p0"
exited 2
said "hold 2 of its 2 shares"
is_stored
