#!/usr/bin/env bash
# move, and the ways in which it could lose a share.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

store_with_spare() {
    store 50000 2 4
    mkdir spare
    before=$(snapshot record p? spare)
}

# refuses STATUS TEXT ARGUMENT...
refuses() {
    expect "$1" move --record record "${@:3}"
    said "$2"
    unchanged "$before" record p? spare
}

begin "a share of several pieces, there and back through a command"
store 18000000 1 2
mkdir spare
cp record older
before=$(snapshot p?)
expect 0 move --record record p0/ spare
lists record spare p1
[[ -z $(ls -A p0) ]] || fail "p0 was not cleared"

title="again, and with an older copy of the record"
expect 0 move --record record p0 spare
expect 0 move --record older p0 spare
same record older
expect 0 move --record record spare "exec:gf2n-hail serve p0"
expect 0 audit --record record
unchanged "$before" p? spare

begin "refusals"
store_with_spare
ln -s p0 alias
refuses 2 "needs the providers FROM and TO" p0
for twin in p0 alias "exec:gf2n-hail serve p0"; do
    refuses 2 "are the same provider" p0 "$twin"
    refuses 2 "are the same provider" "$twin" p0
done
refuses 2 "holds another share" p0 p1
refuses 2 "cannot open the directory" p0 typo
refuses 2 "typo gave no share" typo spare
refuses 2 "typo gave no share" typo p1
refuses 2 "is inside the provider" p0 .
expect 2 move --record <(cat record) p0 spare
said "could not update it"
mv p0 unmounted
mkdir p0
before=$(snapshot record p? spare)
refuses 2 "p0 gave no share" p0 p1

title="a disk that is mounted elsewhere now"
rmdir p0
expect 0 move --record record p0 unmounted
lists record unmounted p1 p2 p3

begin "a damaged share is not passed on"
store_with_spare
flip p0 100 1
before=$(snapshot record p? spare)
refuses 1 "its share is damaged" p0 spare

begin "a provider that only says that it has the share"
store_with_spare
with_fault forget spare 1 move --record record p0 spare
exited 2
unchanged "$before" record p? spare

begin "a copy that reads back wrong"
store_with_spare
with_fault bad-sector spare 1 move --record record p0 spare
exited 2
said "is not the same on spare"
unchanged "$before" record p?

title="the advice works"
flip spare 100 1
expect 0 repair --record record p? spare
expect 0 move --record record p0 spare

begin "a share of several pieces that is on both already"
store 18000000 1 2
cp -r p0 spare
before=$(snapshot spare)
expect 0 move --record record p0 spare
unchanged "$before" p0 spare

title="its fresh copy is checked too"
cp spare/* p0
with_fault wait spare 2 move --record record spare p0 &
eventually 'test -s fired'
"$helper" xor p0/*.part 9000 1
touch go
wait $!
said "may not be sound"

begin "a share that may be on one provider by two ways is not risked if the file needs it"
store_with_spare
cp p0/* spare
rm p1/*
mv p2 unmounted
before=$(snapshot record p? spare)
refuses 2 "cannot spare that share" p0 "exec:gf2n-hail serve spare"
mv unmounted p2
expect 0 move --record record p0 "exec:gf2n-hail serve spare"

begin "a share that goes from TO along with FROM's is reported"
store_with_spare
with_fault wait p0 2 move --record record p0 spare &
eventually 'test -s fired'
rm spare/*
touch go
wait $!
said "the share on spare is missing"

begin "a provider with two shares, under another name than the record's"
store_with_spare
mv p1/* p0
ln -s p0 alias
expect 0 move --record record alias spare
lists record spare p1 p2 p3
expect 0 get --record record --output out spare
same in out

begin "one change to a record at a time, even after it has been replaced"
store_with_spare
mkdir other
with_fault wait p0 2 move --record record p0 spare &
eventually 'test -s fired'
lists record spare p1 p2 p3
for command in "move spare p0" "repair --onto other"; do
    # shellcheck disable=SC2086 # a command and its arguments
    expect 2 $command --record record
    said "is being changed"
done
touch go
wait $!
expect 0 audit --record record
