#!/usr/bin/env bash
# Where repair writes, and where it does not.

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

begin "a provider that lists another's part stops only its own repair"
store_small
lie p0 p1
with_fault foreign-part p0 1 repair --record record "${all[@]}"
[[ $status == 2 ]] || fail "it exited with $status"
said "p0: it claims to be receiving another provider's share"
printed "damaged repaired ok ok ok"

begin "a false claim to a lost column does not keep it from a new provider"
store_small
lie p0
mv p0/* p3
expect 1 audit --record record "${all[@]}"
said "p3 holds 2 of the shares"
expect 0 repair --record record --onto p0 p1 p2 p3 p4
printed "repaired ok ok repaired ok"
unchanged "$before" "${all[@]}"

begin "a provider does not gain a lost column by claiming it"
store_small
claim=p2/$(basename "$(share p3)")
rm p3/*
: >"$claim"
for own_share in sound damaged; do
    [[ $own_share == sound ]] || "$helper" xor p2/*.02.hail 100 1
    expect 1 repair --record record "${all[@]}"
    printed "ok ok damaged missing ok"
    said "is not replaced"
    [[ -e $claim && ! -s $claim ]] || fail "the claim was filled or removed"
done
expect 0 repair --record record --onto p3 "${all[@]}"
unchanged "$before" "${all[@]}"

begin "sound shares that lack providers of their own"
store_small
mv p0/* p1
mv p2/* p3
cp -r p4 copy
for command in audit "audit --full" repair; do
    # shellcheck disable=SC2086 # a command and its option
    expect 1 $command --record record p1 p3 p4 copy
    said "only 3 of the 5 shares"
done
expect 0 repair --record record --onto p0 --onto p2 p1 p3 p4
expect 0 audit --record record "${all[@]}"

begin "a provider that only says that it has written the share"
store_small
lie p0
for others in "p1 p2 p3 p4" "p1 p2"; do
    # shellcheck disable=SC2086 # several providers
    with_fault forget p0 1 repair --record record p0 $others
    [[ $status == 1 && $(head -n 1 stdout) == "damaged p0" ]] || fail "$status: $(cat stdout)"
    said "p0: its file for share 00 is still damaged"
done
rm p0/*
with_fault forget p0 1 repair --record record --onto p0 p1 p2 p3 p4
[[ $status == 1 ]] || fail "it exited with $status"
printed "missing ok ok ok ok"

begin "a rerun after a crash left a spare beside each of two swapped shares"
store_small
cp p0/* p1/* .
swap_contents p0 p1
cp ./*.01.hail p0
cp ./*.00.hail p1
expect 0 repair --record record "${all[@]}"
expect 0 audit --record record --full "${all[@]}"

begin "shares replaced by links and a pipe"
store_small
names=("$(share p0)" "$(share p1)" "$(share p2)")
mv "${names[@]}" .
outside=$(snapshot ./*.hail)
ln -s nowhere "${names[0]}"
ln -s "../$(basename "${names[1]}")" "${names[1]}"
mkfifo "${names[2]}"
expect 1 audit --record record --full "${all[@]}"
printed "damaged damaged damaged ok ok"
expect 0 repair --record record "${all[@]}"
unchanged "$before" "${all[@]}"
unchanged "$outside" ./*.hail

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
