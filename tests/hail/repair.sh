#!/usr/bin/env bash
# Where repair and delete write, and where they do not.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

store_small() {
    store 50000 2 5 --block-size 64
    before=$(snapshot "${all[@]}")
}

begin "healthy shares are left alone"
store_small
inodes=$(stat -c %i p?/*)
lie p1
expect 0 repair --record record "${all[@]}"
printed "ok repaired ok ok ok"
[[ $(diff <(echo "$inodes") <(stat -c %i p?/*) | grep -c '^>') == 1 ]] || fail "too much was written"
unchanged "$before" "${all[@]}"

begin "a missing share goes only where it is told"
store_small
mv p0/* p3/* .
expect 1 repair --record record "${all[@]}"
printed "missing ok ok missing ok"
said "2 of the 5 shares are still missing"
[[ -z $(snapshot p0 p3) ]] || fail "it wrote to a provider that looked new"
expect 1 repair --record record --onto ./p0/ "${all[@]}"
expect 1 repair --record record --onto p1 "${all[@]}"
expect 2 repair --record record --onto typo "${all[@]}"
[[ ! -e typo ]] || fail "it made a directory"
expect 0 repair --record record --onto "exec:gf2n-hail serve p3" p0 p1 p2 p4
printed "repaired ok ok ok ok"
unchanged "$before" "${all[@]}"
expect 0 repair --record record --onto p3 p0 p1 p2 p4
printed "ok ok ok ok ok"

begin "from exactly l shares, one with a flipped bit"
store_small
rm p0/* p1/* p2/*
flip p4 77 1
expect 0 repair --record record --onto p0 --onto p1 --onto p2 p3 p4
unchanged "$before" "${all[@]}"

begin "two new providers that are one directory"
store_small
rm p0/* p1/*
expect 2 repair --record record --onto p0 --onto "exec:gf2n-hail serve p0" p2 p3 p4
said "are the same provider"
[[ -z $(snapshot p0) ]] || fail "it left something in p0"

begin "a false claim to a lost column does not keep it from a new provider"
store_small
lie p0
mv p0/* p3
expect 1 audit --record record "${all[@]}"
said "p3 holds 2 of the shares"
expect 0 repair --record record --onto p0 p1 p2 p3 p4
rm p3/*.00.hail
unchanged "$before" "${all[@]}"

begin "a share overwritten by another column"
store_small
cp "$(share p1)" "$(share p0)"
expect 0 repair --record record "${all[@]}"
unchanged "$before" "${all[@]}"

begin "a misnamed share that is the last of its column is kept"
store_small
mv "$(share p1)" "$(share p0)"
expect 1 repair --record record "${all[@]}"
mv p0/*.01.hail p1
unchanged "$before" "${all[@]}"

begin "names exchanged within one directory, where a crash between renames would lose a share"
store_small
swap_contents p0 p1
mv p1/* p0
before=$(snapshot p0)
expect 1 repair --record record p0
said "the file for share 00 holds share 01"
unchanged "$before" p0

begin "nothing is written if the file is lost"
store_small
lie p0 p1 p2 p3
before=$(snapshot "${all[@]}")
expect 3 repair --record record "${all[@]}"
unchanged "$before" "${all[@]}"

begin "one full provider does not stop the repair of another"
store_small
lie p0 p1
with_fault full p0 3 repair --record record "${all[@]}"
[[ $status == 2 ]] || fail "it exited with $status"
printed "damaged repaired ok ok ok"

begin "delete keeps the record while a share may remain"
store_small
mv p4 unmounted
expect 2 delete --record record "${all[@]}"
said "record is kept"
mv unmounted p4
expect 1 delete --record record "${all[@]}"
said "deleted 1 of the 5 shares"
[[ -e record && -z $(snapshot "${all[@]}") ]] || fail "the wrong things were deleted"

begin "delete leaves a running put alone"
mkdir a b
mkfifo fifo
"$hail" put --quiet --record record --data 1 fifo a b &
exec 8>fifo
eventually 'ls b | grep -q part'
expect 2 delete --record record a b
said "still running"
expect 2 get --record record --output out a b
said "is pending"
echo finished | tee in >&8
exec 8>&-
wait $!
gets_the_file a b
