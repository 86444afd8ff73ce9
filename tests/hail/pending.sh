#!/usr/bin/env bash
# Records that were copied while put ran.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

begin "a copy taken while put runs"
make_providers 4
"$helper" data 100000 1 >in
expect 0 put --record original --data 2 --command "cp original record && cat in" p?
grep -qx "state pending" record || fail "the copy is not pending"
before=$(snapshot record p?)
gets_the_file p?
said "record is pending, but"
! grep -q delete stderr || fail "it advised delete"
expect 0 audit --quiet --record record p?
said_nothing
expect 0 audit --full --record record p?
printed "ok ok ok ok"
lie p0
rm p3/*
expect 0 repair --record record --onto p3 p0 p1 p2
unchanged "$before" record p?

title="delete needs --force"
mkdir unmounted{1,2,3}
for providers in "p0 p1 p2 p3" "p0 p1" "p0 unmounted1 unmounted2 unmounted3"; do
    # shellcheck disable=SC2086 # several providers
    expect 2 delete --record record $providers
    said "give --force"
    unchanged "$before" record p?
done

title="providers that only look empty are no sign that the put died"
mkdir unmounted4
expect 2 delete --record record unmounted?
said "give --force"
unchanged "$before" record p?

title="nor is what a killed repair leaves"
with_fault kill-all unmounted1 3 repair --record record --onto unmounted1 p0 p1 p2
exited 137
[[ -n $(snapshot unmounted1) ]] || fail "it left no part"
expect 2 delete --record record unmounted?
said "give --force"
unchanged "$before" record p?

title="too few shares"
expect 2 get --record record --output none p0 unmounted1
said "with 1 of its 4 shares"
! grep -q delete stderr || fail "it advised delete"
expect 0 delete --force --record record p?
[[ ! -e record && ! -e none && -z $(snapshot p?) ]] || fail "something is left"

# In blocks of 64, a row of 4 + 2 holds 240 bytes, and a segment has 16 stripes.
stripe=$((235 * 240))
for size in 0 1 239 240 $((stripe - 1)) $stripe $((16 * stripe - 1)) $((16 * stripe)) 2000000; do
    begin "$size bytes"
    store "$size" 4 6 --block-size 64
    pend record
    gets_the_file p?
    gets_the_file p2 p3 p4 p5
done

for size in 1 5000 8175; do
    begin "$size zeros, which look like padding"
    make_providers 3
    head -c $size /dev/zero >in
    expect 0 put --record record --data 2 in p?
    pend record
    gets_the_file p?
done

begin "shares that are cut, stretched or wrong do not change the length"
store 50000 2 5 --block-size 64
pend record
truncate -s -640 "$(share p0)"
truncate -s +64000 "$(share p1)"
lie p0 p1 p2
gets_the_file p?
names_as_damaged "p0 p1 p2"

begin "shares that are all cut at a segment's end are not a shorter file"
store 2000000 4 6 --block-size 64
pend record
truncate -s $((64 + 4080 * 64)) p?/*
expect 2 get --record record --output out p?
said "do not show where the file ends"

begin "a put that is killed before its end leaves nothing that passes for the file"
mkdir a b
# shellcheck disable=SC2016 # the command's shell expands it
expect 137 put --record record --data 1 --command 'echo start; kill -9 $PPID' a b 2>/dev/null
expect 2 get --record record --output out a b
said "is pending"
expect 1 delete --force --record record a
expect 0 delete --force --record record a b
[[ ! -e record && -z $(snapshot a b) ]] || fail "something is left"

begin "a put that died with a part on every provider needs no --force"
mkdir a b
echo text >in
with_fault kill-all b 3 put --record record --data 1 in a b
exited 137
before=$(snapshot record a b)
expect 2 delete --record record a
unchanged "$before" record a b
expect 0 delete --record record a b
[[ ! -e record && -z $(snapshot a b) ]] || fail "something is left"
