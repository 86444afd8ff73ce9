#!/usr/bin/env bash
# A share that has lost its name is found by its header.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

begin "renamed shares serve every command"
store 100000 2 4
first=$(share p0)
cp "$first" original
mv "$first" "p0/holiday photos (1).bin"
mv "$(share p1)" "$(share p1).bak"
head -c 5000 original >"p0/a copy that was cut short"
expect 0 put --record other --data 1 in p2 p3
mv p2/"$(sed -n 's/^id //p' other)".00.hail "p0/another file's share"
echo "a note, which is longer than the sixty-four bytes of a share's header" >p0/note
mkfifo p0/pipe
gets_the_file p0 p1
expect 0 audit --full --record record "${all[@]}"

"$helper" xor "p0/holiday photos (1).bin" 9000 1
expect 1 audit --record record "${all[@]}"
printed "damaged ok ok ok"
expect 0 repair --record record "${all[@]}"
same original "$first"
[[ ! -e "p0/holiday photos (1).bin" ]] || fail "the damaged share was left"

expect 0 delete --record record "${all[@]}"
[[ -z $(ls p1) ]] || fail "delete left $(ls p1)"
[[ $(echo p0/*) == "p0/a copy that was cut short p0/another file's share p0/note p0/pipe" ]] ||
    fail "it left $(ls p0)"

begin "a share in capitals is replaced under that name, since a disk may not tell the two apart"
store 100000 2 4
name=$(basename "$(share p0)")
mv "p0/$name" "p0/${name^^}"
cp p0/* original
"$helper" xor "p0/${name^^}" 9000 1
expect 0 repair --record record "${all[@]}"
[[ $(ls p0) == "${name^^}" ]] || fail "p0 holds $(ls p0)"
same original "p0/${name^^}"

begin "a part and a link are not taken for a share"
store 1000 1 3
name=$(share p0)
mv "$name" "${name%hail}0123456789abcdef.part"
mv "$(share p1)" outside
ln -s ../outside p1/link
expect 1 audit --record record "${all[@]}"
printed "missing missing unverified"
